// The arguments of a stored call by name, for code that serves a whole family of commands.
#pragma once

#include <optional>

#include "schema/call.h"

namespace glreel {

/// A call's blobs are loaded only if their bytes are asked for.
class Arguments {
 public:
  explicit Arguments(Call call) : call_(call) {}

  /// By position. For a value of one word.
  [[nodiscard]] Word operator[](std::size_t position) const;
  /// The first argument that has one of the names; nothing if the command has none.
  [[nodiscard]] std::optional<Word> find(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] std::optional<Word> find(std::string_view name) const { return find({name}); }
  [[nodiscard]] int integer(std::string_view name, int otherwise = 0) const {
    return static_cast<int>(find(name).value_or(otherwise));
  }
  /// The words of an array, or a value as an array of one.
  [[nodiscard]] std::vector<Word> words(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] Payload payload(std::initializer_list<std::string_view> names) const;
  /// Where a value stands among the call's words, the header included.
  [[nodiscard]] std::optional<std::size_t> offset_of(std::string_view name) const;

  /// Calls visit(namespace, name) for each object that the call names. A range of display lists is not visited.
  template <typename Visit>
  void for_each_object(Visit visit) const {
    ArgumentReader reader(call_);
    for (const ParamInfo& param : info_of(call_.command()).params) {
      if (param.names == Namespace::none) {
        reader.skip(param);
        continue;
      }
      for (Bytes rest = reader.argument(param).bytes; rest.size() >= sizeof(Word); rest = rest.subspan(sizeof(Word))) {
        visit(param.names, *reinterpret_cast<const Word*>(rest.data()));
      }
    }
  }

 private:
  Call call_;
};

/// One element of an argument.
double read_number(Scalar scalar, const std::byte* bytes);
/// The bits of glClear, for the glClearBuffer commands too.
Word buffers_cleared_by(Call call);
/// The lists that a glCallList or glCallLists runs.
std::vector<Word> lists_called_by(Call call, Word base);

}  // namespace glreel
