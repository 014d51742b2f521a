#include "schema/index_builder.h"

#include "schema/descriptions.h"
#include "schema/version_string.h"

namespace glreel {
namespace {

/// Keeps the index small when a program makes a context for every frame.
constexpr std::size_t most_descriptions = 256;

template <typename Description>
void describe(std::vector<std::unique_ptr<Description>>& list, Call event) {
  if (list.size() < most_descriptions)
    list.push_back(std::make_unique<Description>(description_in<Description>(event)));
}

std::vector<std::unique_ptr<fb::CountT>> as_table(const std::map<std::string, std::uint64_t>& counts) {
  std::vector<std::unique_ptr<fb::CountT>> table;
  for (const auto& [name, count] : counts) {
    table.push_back(std::make_unique<fb::CountT>());
    table.back()->name = name;
    table.back()->count = count;
  }
  return table;
}

}  // namespace

std::array<bool, command_count> IndexBuilder::notable_commands() {
  std::array<bool, command_count> table{};
  for (unsigned id = 0; id < command_count; ++id)
    table.at(id) = id < event_count || ObjectCensus::counts(static_cast<Command>(id));
  return table;
}

std::size_t IndexBuilder::add_calls(std::span<const Word> words, std::size_t enough) {
  enough = std::min(enough, words.size());
  std::size_t taken = 0;
  std::uint64_t calls = calls_in_chunk_;
  for (; taken < enough; ++calls) {
    const Word header = words[taken];
    if (command_in(header) >= command_count || words_in(header) > words.size() - taken) break;
    count(words.subspan(taken));
    taken += words_in(header);
  }
  calls_in_chunk_ = calls;
  return taken;
}

void IndexBuilder::add_event(Call event) {
  census_.add(event);
  ArgumentReader reader(event);
  switch (event.command()) {
    case Command::switchThread: index_.threads = std::max(index_.threads, reader.value<Word>()); break;
    case Command::createContext: describe(index_.contexts, event); break;
    case Command::createSurface: describe(index_.surfaces, event); break;
    case Command::unsupported:
      if (unsupported_.size() < command_count) ++unsupported_[std::string(reader.payload().text())];
      break;
    case Command::describeDriver:
      index_.renderer = reader.payload().text();
      index_.gl_version = reader.payload().text();
      for (const auto& context : index_.contexts) {
        if (context->id == latest_context_) context->given_version = version_in(index_.gl_version);
      }
      break;
    case Command::makeCurrent: latest_context_ = reader.value<Word>(); break;
    case Command::bufferAge:
      reader.value<std::array<Word, 2>>();
      index_.greatest_buffer_age = std::max(index_.greatest_buffer_age, reader.value<Word>());
      break;
    default: break;
  }
}

void IndexBuilder::place_chunk(std::uint64_t offset) {
  fb::ChunkEntry& entry = index_.chunks.at(placed_++);
  entry = {offset, entry.first_call(), entry.first_frame()};
}

std::vector<Command> IndexBuilder::end_chunk() {
  index_.chunks.emplace_back(0, index_.calls, index_.frames);
  calls_in_chunk_ = 0;
  std::vector<Command> used;
  for (unsigned id = 0; id < command_count; ++id) {
    const std::uint32_t count = std::exchange(chunk_counts_[id], 0);
    if (count == 0) continue;
    const Command command = used.emplace_back(static_cast<Command>(id));
    counts_[name_of(command)] += count;
    index_.calls += count;
    if (ends_frame(command)) index_.frames += count;
  }
  return used;
}

fb::IndexT IndexBuilder::index() const {
  fb::IndexT whole = index_;
  whole.commands = as_table(counts_);
  whole.unsupported = as_table(unsupported_);
  whole.objects = census_.result();
  return whole;
}

}  // namespace glreel
