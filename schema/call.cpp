#include "schema/call.h"

#include "schema/error.h"

namespace glreel {

void throw_malformed_call() { throw Damage("a call's arguments do not fit its command"); }

std::string_view Payload::text() const {
  std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (all.ends_with('\0')) all.remove_suffix(1);
  return all;
}

std::vector<std::string_view> Payload::texts() const {
  std::vector<std::string_view> strings;
  for (Bytes rest = bytes; !rest.empty();) {
    Word length = 0;
    if (rest.size() <= sizeof length) throw_malformed_call();
    std::memcpy(&length, rest.data(), sizeof length);
    rest = rest.subspan(sizeof length);
    if (length >= rest.size() || rest[length] != std::byte{0}) throw_malformed_call();
    strings.emplace_back(reinterpret_cast<const char*>(rest.data()), length);
    rest = rest.subspan(length + 1);
  }
  return strings;
}

Payload ArgumentReader::tagged_payload(Word tag) {
  if (tag == payload_tag::null) return {};
  if (tag == payload_tag::address) return {.kind = Payload::Kind::address, .address = value<std::uint64_t>()};
  const auto found = blobs_->find(value<Word>());
  if (found == blobs_->end()) throw Damage("a call refers to a blob that its chunk does not list");
  return {.kind = Payload::Kind::bytes, .bytes = found->second.bytes(), .blob = &*found};
}

std::optional<Word> ArgumentReader::skip(const ParamInfo& param) {
  if (param.shape == Shape::value) {
    take(words_for(size_of(param.scalar)));
    return std::nullopt;
  }
  const auto tag = value<Word>();
  if (tag == payload_tag::blob) return value<Word>();
  if (tag != payload_tag::null) take(tag == payload_tag::address ? 2 : words_for(tag));
  return std::nullopt;
}

void CallBuffer::append(Call call) {
  words_.insert(words_.end(), call.words, call.words + call.size());
  if (call.blobs->empty()) return;
  ArgumentReader reader(call);
  for (const ParamInfo& param : info_of(call.command()).params) {
    const auto id = reader.skip(param);
    if (const auto blob = id ? call.blobs->find(*id) : call.blobs->end(); blob != call.blobs->end())
      blobs_.insert(*blob);
  }
}

}  // namespace glreel
