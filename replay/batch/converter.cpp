#include "replay/batch/converter.h"

#include <atomic>
#include <bit>
#include <optional>
#include <utility>

#include "replay/batch/vertex_pattern.h"
#include "schema/families.h"

namespace glreel::replay {
namespace {

constexpr Word begin_header = call_header(number(Command::glBegin), 1);
constexpr Word end_header = call_header(number(Command::glEnd), 0);
constexpr unsigned position = number(ArraySlot::vertex);

/// Of one chunk. Later blocks stay as they are.
constexpr std::size_t most_floats = 4 << 20;
/// Small enough that the zeros are still in the cache when they are overwritten.
constexpr std::size_t growth_floats = 1 << 13;
constexpr std::size_t widest_vertex = std::size_t{4} * attribute_count;
/// Fewer vertices are decoded faster than their pattern is worked out.
constexpr unsigned least_repeats = 8;

/// 0 for the modes whose primitives share vertices.
constexpr unsigned vertices_in_primitive(GLenum mode) {
  switch (mode) {
    case GL_POINTS: return 1;
    case GL_LINES: return 2;
    case GL_TRIANGLES: return 3;
    case GL_QUADS: return 4;
    default: return 0;
  }
}

/// Whether the call leaves alone all that BatchDrawer asks the driver.
bool changes_no_condition(const Word* call) {
  const Family family = family_of(static_cast<Command>(command_in(*call)));
  if (family == Family::enable || family == Family::disable)
    return words_in(*call) == 2 && call[1] != GL_LINE_STIPPLE && call[1] != GL_PRIMITIVE_RESTART;
  return changes_matrix(family) || sets_current_value(family) || family == Family::matrix_mode ||
         family == Family::bind_texture || family == Family::texture_parameter || family == Family::light ||
         family == Family::texture_environment || family == Family::depth_mask || family == Family::remark;
}

/// A format, worked out for writing vertices.
struct Layout {
  VertexFormat sizes{};
  std::uint32_t attributes = 0;  // a bit for each
  unsigned floats = 0;

  void widen(unsigned attribute, unsigned size) {
    if (size <= sizes[attribute]) return;
    floats += size - sizes[attribute];
    sizes[attribute] = size;
    attributes |= 1U << attribute;
  }
};

template <typename Visit>
void for_each_bit(std::uint32_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

struct Block {
  const Word* next = nullptr;
  bool is_in_next_chunk = false;
  std::uint32_t calls = 2;  // with glBegin and glEnd
  std::uint32_t vertices = 0;
  unsigned end_float = 0;
  std::uint32_t given = 0;        // the attributes that it sets
  std::uint32_t given_first = 0;  // those that it sets before its first vertex
  Aspects aspects = 0;
  std::uint32_t next_try = least_repeats;  // the count of vertices at which to look for a pattern
};

enum class Stop : std::uint8_t { at_end, out_of_calls, format_widened, no_array_form };

class Converter {
 public:
  Converter(std::span<const Word> calls, const std::function<std::span<const Word>()>& next_calls)
      : calls_(calls), next_calls_(next_calls) {}

  Batches convert() && {
    for (const Word* call = calls_.data(); call != calls_.data() + calls_.size();) {
      if (*call == begin_header && call[1] <= GL_POLYGON && !is_compiling_) {
        call = take_block(call);
        continue;
      }
      if (!take_value(call)) pass(call);
      call += words_in(*call);
    }
    end_run();
    batches_.vertices.resize(used_floats_);
    if (batches_.runs.empty()) batches_ = {};
    static std::atomic<std::uint64_t> last_id;
    batches_.id = ++last_id;
    return std::move(batches_);
  }

 private:
  /// A call between blocks. False if it sets no attribute.
  bool take_value(const Word* call) {
    const AttributeForm& form = forms_[command_in(*call)];
    const unsigned attribute = form.attribute_in(call);
    if (attribute == AttributeForm::no_attribute || attribute == position) return false;
    values_[attribute] = form.value_in(call);
    known_.widen(attribute, form.size);
    aspects_ |= form.aspects;
    ++calls_between_;
    // A value that only precedes blocks stays a constant, as it does in Mesa's own vertices.
    if (run_ || layout_.floats > 0) layout_.widen(attribute, form.size);
    return true;
  }

  /// Any other call, which may change the current values.
  void pass(const Word* call) {
    forget_values();
    follows_change_ = follows_change_ || !changes_no_condition(call);
    const auto command = static_cast<Command>(command_in(*call));
    if (command == Command::glNewList || command == Command::glEndList) is_compiling_ = command == Command::glNewList;
  }

  void forget_values() {
    end_run();
    if (layout_.floats == 0 && known_.floats == 0) return;
    layout_ = known_ = {};
    aspects_ = 0;
  }

  /// Returns the call to go on with.
  const Word* take_block(const Word* begin) {
    Block block;
    Stop stop = Stop::format_widened;
    while (stop == Stop::format_widened) stop = try_block(begin, block);
    if (stop != Stop::at_end) {
      forget_values();
      follows_change_ = true;
    } else {
      const std::uint32_t inherited = block.vertices == 0 ? 0 : layout_.attributes & ~block.given_first;
      if ((inherited & ~known_.attributes) == 0) {
        aspects_ |= block.aspects | (inherited != 0 ? aspect::inherited_values : 0);
        add_block(begin, block);
      } else {
        end_run();
        aspects_ |= block.aspects;
      }
      known_.attributes |= block.given;
    }
    return block.is_in_next_chunk ? calls_.data() + calls_.size() : block.next;
  }

  Stop try_block(const Word* begin, Block& block) {
    if (run_ && run_->format != layout_.sizes) end_run();
    const unsigned floats = std::max(layout_.floats, 1U);
    block = {.next = begin + 2, .end_float = (used_floats_ + floats - 1) / floats * floats};
    const std::uint32_t attributes = layout_.attributes;
    for_each_bit(attributes, [this](unsigned attribute) { values_before_block_[attribute] = values_[attribute]; });
    Stop stop = take_vertices(block, calls_.data() + calls_.size());
    if (stop == Stop::out_of_calls) {
      const auto more = next_calls_();
      block.next = more.data();
      block.is_in_next_chunk = true;
      stop = take_vertices(block, more.data() + more.size());
    }
    if (stop == Stop::format_widened)
      for_each_bit(attributes, [this](unsigned attribute) { values_[attribute] = values_before_block_[attribute]; });
    return stop;
  }

  Stop take_vertices(Block& block, const Word* end) {
    for (const Word* vertex_start = block.next; block.next != end;) {
      const Word* call = block.next;
      const AttributeForm& form = forms_[command_in(*call)];
      const unsigned attribute = form.attribute_in(call);
      if (attribute == AttributeForm::no_attribute) {
        if (*call != end_header) return Stop::no_array_form;
        ++block.next;
        return Stop::at_end;
      }
      if (form.size > layout_.sizes[attribute]) {
        layout_.widen(attribute, std::max(form.size, known_.sizes[attribute]));
        return Stop::format_widened;
      }
      values_[attribute] = form.value_in(call);
      block.aspects |= form.aspects;
      block.given |= 1U << attribute;
      block.next += words_in(*call);
      ++block.calls;
      if (attribute != position) continue;
      if (block.end_float + widest_vertex > batches_.vertices.size() && !grow()) return Stop::no_array_form;
      write_vertex(block);
      if (block.vertices >= block.next_try) take_repeats(block, vertex_start, end);
      vertex_start = block.next;
    }
    return Stop::out_of_calls;
  }

  /// Writes four floats for each attribute. The next overwrites those that are too many.
  void write_vertex(Block& block) {
    if (block.vertices++ == 0) block.given_first = block.given;
    float* out = &batches_.vertices[block.end_float];
    block.end_float += layout_.floats;
    for_each_bit(layout_.attributes, [&](unsigned attribute) {
      std::memcpy(out, &values_[attribute], sizeof(AttributeValue));
      out += layout_.sizes[attribute];
    });
  }

  void take_repeats(Block& block, const Word* vertex_start, const Word* end) {
    const std::span model(vertex_start, block.next);
    const Repeats repeats =
        copy_repeats(model, end, layout_.sizes, values_, std::span(batches_.vertices).subspan(block.end_float));
    block.next += repeats.vertices * model.size();
    block.calls += repeats.calls;
    block.vertices += repeats.vertices;
    block.end_float += repeats.vertices * layout_.floats;
    block.next_try = repeats.vertices >= least_repeats ? block.vertices + 2 : 4 * block.vertices;
  }

  bool grow() {
    std::vector<float>& vertices = batches_.vertices;
    if (vertices.size() >= most_floats) return false;
    if (vertices.empty()) vertices.reserve(calls_.size() + growth_floats);
    vertices.resize(vertices.size() + growth_floats);
    return true;
  }

  void add_block(const Word* begin, const Block& block) {
    const auto draws = static_cast<std::uint32_t>(batches_.modes.size());
    if (!run_) {
      run_ = Run{.begin = begin, .format = layout_.sizes, .first_draw = draws};
      floats_before_run_ = used_floats_;
      calls_between_ = 0;
    }
    run_->end_word = block.next - (block.is_in_next_chunk ? next_calls_() : calls_).data();
    run_->ends_in_next_chunk = block.is_in_next_chunk;
    run_->calls += std::exchange(calls_between_, 0) + block.calls;
    const GLenum mode = begin[1];
    run_->aspects |= aspects_ | aspect::mode(mode);
    for_each_bit(layout_.attributes, [this](unsigned attribute) { values_after_run_[attribute] = values_[attribute]; });

    const unsigned unit = vertices_in_primitive(mode);
    const unsigned left_over = unit == 0 ? 0 : block.vertices % unit;
    const auto count = static_cast<GLsizei>(block.vertices - left_over);
    if (count == 0) return;
    used_floats_ = block.end_float - left_over * layout_.floats;
    if (unit != 0 && draws > run_->first_draw && batches_.modes.back() == mode) {
      batches_.counts.back() += count;
      return;
    }
    batches_.modes.push_back(mode);
    batches_.firsts.push_back(static_cast<GLint>(used_floats_ / layout_.floats) - count);
    batches_.counts.push_back(count);
  }

  void end_run() {
    if (!run_) return;
    Run run = *std::exchange(run_, std::nullopt);
    run.end_draw = batches_.modes.size();
    if (run.calls < least_run_calls || run.end_draw == run.first_draw) {
      used_floats_ = floats_before_run_;
      batches_.modes.resize(run.first_draw);
      batches_.firsts.resize(run.first_draw);
      batches_.counts.resize(run.first_draw);
      return;
    }
    run.follows_change = std::exchange(follows_change_, false);
    run.first_last_value = batches_.last_values.size();
    for (unsigned attribute = position + 1; attribute < attribute_count; ++attribute) {
      if (run.format[attribute] > 0)
        batches_.last_values.push_back(std::bit_cast<std::array<float, 4>>(values_after_run_[attribute]));
    }
    batches_.runs.push_back(run);
  }

  std::span<const Word> calls_;
  const std::function<std::span<const Word>()>& next_calls_;
  std::span<const AttributeForm> forms_ = attribute_forms();
  Batches batches_;
  unsigned used_floats_ = 0;
  bool is_compiling_ = false;
  bool follows_change_ = true;

  // These hold since the last call that was neither a block nor an attribute.
  Layout layout_;
  Layout known_;  // the attributes whose values are known, and the sizes of those that were set between blocks
  Aspects aspects_ = 0;
  AttributeValues values_{}, values_before_block_{}, values_after_run_{};

  std::optional<Run> run_;
  unsigned floats_before_run_ = 0;
  std::uint32_t calls_between_ = 0;
};

}  // namespace

Batches convert_blocks(std::span<const Word> calls, const std::function<std::span<const Word>()>& next_calls) {
  return Converter(calls, next_calls).convert();
}

}  // namespace glreel::replay
