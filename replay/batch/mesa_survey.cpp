#include "replay/batch/mesa_survey.h"

#include "replay/batch/attribute_calls.h"
#include "schema/call_stream.h"
#include "schema/descriptions.h"
#include "schema/families.h"

namespace glreel::replay {
namespace {

/// To read a call takes about as long as batching it saves, and nothing is shown meanwhile.
constexpr std::uint64_t most_calls = 10'000'000;
constexpr std::uint32_t position_only = 1U << number(ArraySlot::vertex);
constexpr std::uint32_t any_attributes = ~0U;

/// Other calls cut only if they change something.
bool always_cuts(Command command) {
  constexpr std::array commands = {
      Command::glClear,      Command::glFlush,   Command::glFinish,  Command::glLoadIdentity, Command::glTranslatef,
      Command::glTranslated, Command::glRotatef, Command::glRotated, Command::glScalef,       Command::glScaled};
  return ends_frame(command) || std::ranges::count(commands, command) > 0;
}

class Survey {
 public:
  /// False if the call may depend on the cuts.
  bool admits(Call call) {
    const AttributeForm& form = forms_[number(call.command())];
    const unsigned attribute = form.attribute_in(call.words);
    if (attribute == number(ArraySlot::vertex)) return admits_vertex();
    if (attribute != AttributeForm::no_attribute)
      return admits_size(attribute, form.size) && admits_value(1U << attribute);
    if (!is_in_block_) return admits_command(call) && (may_draw_polygons_ || !has_polygons_);
    is_in_block_ = false;
    if (!is_compiling_) held_ |= own_;
    return call.command() == Command::glEnd && (has_vertex_ || may_be_empty_);
  }

 private:
  bool admits_vertex() {
    has_vertex_ = true;
    return is_in_block_ && (is_compiling_ || (held_ & ~own_) == 0);
  }

  bool admits_size(unsigned attribute, std::uint8_t size) {
    if (is_compiling_ || (!is_in_block_ && held_ == 0)) return true;
    const std::uint8_t before = std::exchange(sizes_[attribute], size);
    return before == 0 || before == size;
  }

  bool admits_value(std::uint32_t attributes) {
    if (is_compiling_) return true;
    if (!is_in_block_ && held_ != 0) held_ |= attributes;
    if (is_in_block_ && !has_vertex_) own_ |= attributes;
    return !is_in_block_ || (own_ & attributes) == attributes;
  }

  bool admits_command(Call call) {
    const Command command = call.command();
    const Family family = family_of(command);
    if (sets_current_value(family)) return admits_value(any_attributes);
    if (always_cuts(command) && !is_compiling_) {
      held_ = 0;
      sizes_ = {};
    }
    if (command == Command::createSurface && description_in<fb::SurfaceT>(call).format->depth == 0)
      may_draw_polygons_ = false;
    switch (family) {
      case Family::begin: return admits_begin(first_word(call));
      case Family::new_list: is_compiling_ = true; return true;
      case Family::end_list: is_compiling_ = false; return admits_list();
      case Family::call_lists: return is_compiling_ || admits_list();
      case Family::bind_framebuffer: may_draw_polygons_ = false; return true;
      case Family::enable:
        may_draw_polygons_ = may_draw_polygons_ && first_word(call) != GL_CULL_FACE;
        return first_word(call) != GL_LINE_STIPPLE;
      default: return !fits_in_block(family) && !has_trait(command, trait::rectangle) && !is_unusual(command);
    }
  }

  static bool is_unusual(Command command) {
    constexpr std::array commands = {Command::glEvalMesh1,           Command::glEvalMesh2,
                                     Command::glProvokingVertex,     Command::glProvokingVertexEXT,
                                     Command::glBindProgramPipeline, Command::glUseProgramObjectARB};
    return family_of(command) == Family::use_program || std::ranges::count(commands, command) > 0;
  }

  bool admits_begin(GLenum mode) {
    is_in_block_ = true;
    has_vertex_ = false;
    own_ = position_only;
    has_polygons_ = has_polygons_ || mode >= GL_TRIANGLES;
    // These are joined to the next block of their mode.
    may_be_empty_ = mode == GL_POINTS || mode == GL_LINES || mode == GL_TRIANGLES;
    return may_be_empty_ || mode == GL_LINE_STRIP || mode == GL_TRIANGLE_STRIP || mode == GL_TRIANGLE_FAN;
  }

  /// Mesa plays some lists back as blocks, with any attributes.
  bool admits_list() { return (std::exchange(held_, any_attributes) & ~position_only) == 0; }

  std::span<const AttributeForm> forms_ = attribute_forms();
  bool may_draw_polygons_ = true;
  bool has_polygons_ = false;
  bool is_compiling_ = false;
  bool is_in_block_ = false;
  bool has_vertex_ = false;
  bool may_be_empty_ = false;
  std::uint32_t own_ = 0;   // the attributes that the block sets before its first vertex
  std::uint32_t held_ = 0;  // those of the vertices that Mesa may still hold
  VertexFormat sizes_{};
};

}  // namespace

bool is_indifferent_to_cuts(const Trace& trace, std::uint64_t last_frame) try {
  const fb::IndexT& index = trace.index();
  const auto after = std::ranges::upper_bound(index.chunks, last_frame, {}, &fb::ChunkEntry::first_frame);
  if ((after == index.chunks.end() ? index.calls : after->first_call()) > most_calls) return false;
  Survey survey;
  for (CallStream stream(trace, 0, ~std::uint64_t{0}); stream.frame() <= last_frame;) {
    const auto call = stream.next();
    if (!call) break;
    if (!survey.admits(*call)) return false;
  }
  return true;
} catch (const Error&) {
  // Replay meets it again, after it has shown the frames before.
  return false;
}

}  // namespace glreel::replay
