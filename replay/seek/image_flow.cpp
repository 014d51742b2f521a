#include "replay/seek/image_flow.h"

namespace glreel::replay {
namespace {

constexpr std::uint64_t all_layers = 1;
constexpr std::uint64_t mipmaps = 2;
constexpr std::uint64_t somewhere = 3;

Aspect aspect_at(GLenum point) {
  if (point == GL_DEPTH_ATTACHMENT) return Aspect::depth;
  return point == GL_STENCIL_ATTACHMENT ? Aspect::stencil : Aspect::color;
}

GLbitfield bit_of(Aspect aspect) {
  constexpr std::array<GLbitfield, 4> bits = {GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT,
                                              GL_ACCUM_BUFFER_BIT};
  return bits.at(static_cast<std::size_t>(aspect));
}

/// The same for calls that copy to the same texels.
std::uint64_t region_of(const Arguments& arguments) {
  std::uint64_t region = somewhere;
  for (const char* name : {"target", "xoffset", "yoffset", "zoffset", "width", "height"}) {
    region = region * 0x9E3779B97F4A7C15 + arguments.find(name).value_or(0) + 1;
  }
  return region | 4;
}

bool changes_what_draws_touch(Call call) {
  const Family family = family_of(call.command());
  if (family == Family::enable || family == Family::disable) {
    return first_word(call) == GL_DEPTH_TEST || first_word(call) == GL_STENCIL_TEST;
  }
  return (selects(family) && family != Family::matrix_mode && family != Family::bind_buffer) ||
         family == Family::destroy || call.command() == Command::makeCurrent || call.command() == Command::switchThread;
}

}  // namespace

Images FrameFlow::needed_before(const Images& needed) const {
  Images before;
  for (const ImageId image : needed) {
    const auto found = painted.find(image);
    if (found == painted.end()) before.insert(image);
    if (found != painted.end()) before.insert(found->second.begin(), found->second.end());
  }
  return before;
}

bool FrameFlow::paints_any(const Images& images) const {
  return std::ranges::any_of(painted, [&](const auto& image) { return images.contains(image.first); });
}

ImageId ImageFlow::id_of(const ImageName& name) {
  const auto [entry, is_new] = ids_.try_emplace(name, names_.size());
  if (is_new) names_.push_back(name);
  if (is_new) by_object_[name.object].insert(entry->second);
  return entry->second;
}

ImageId ImageFlow::id_of(GLenum point, const Attachment& attachment) {
  return id_of({attachment.object, aspect_at(point), attachment.level, attachment.layer,
                attachment.is_layered ? all_layers : 0});
}

bool ImageFlow::is_plain(ImageId image) const {
  const ImageName& name = name_of(image);
  return name.region == 0 && name.layer < 0 && name.aspect != Aspect::accumulation &&
         !(has_two_sides_ && name.object.kind == Namespace::none);
}

const Images& ImageFlow::images_of(Object object) const {
  static const Images none;
  const auto found = by_object_.find(object);
  return found == by_object_.end() ? none : found->second;
}

void ImageFlow::add_sources(Images& sources, ImageId image) const {
  const auto found = frame_.painted.find(image);
  if (found == frame_.painted.end()) sources.insert(image);
  if (found != frame_.painted.end()) sources.insert(found->second.begin(), found->second.end());
}

Images ImageFlow::sources_of_object(Object object) const {
  Images sources;
  for (const ImageId image : images_of(object)) add_sources(sources, image);
  return sources;
}

Images ImageFlow::sources_of_framebuffer(Word name) {
  Images sources;
  for (const auto& [point, attachment] : bindings_.framebuffer(name, true).attachments) {
    for (const ImageId image : images_of(attachment.object)) {
      if (name_of(image).aspect != Aspect::accumulation) add_sources(sources, image);
    }
  }
  return sources;
}

void ImageFlow::paint(ImageId image, const Images& sources, bool replaces) {
  Images all = sources;
  const ImageName& name = name_of(image);
  for (const ImageId other : replaces ? Images() : images_of(name.object)) {
    if (name.region != 0 || name_of(other).region != 0) add_sources(all, other);
  }
  if (!replaces) add_sources(all, image);
  frame_.seen.insert(all.begin(), all.end());
  frame_.painted[image] = std::move(all);
  is_draw_noted_ = false;
}

void ImageFlow::take(Call call) {
  const ContextState& state = bindings_.context();
  const Family family = family_of(call.command());
  if (call.command() == Command::bufferAge) return age_back_buffer(call);
  switch (family) {
    case Family::begin:
    case Family::draw:
    case Family::bitmap:
      if (!is_draw_noted_) draw(call);
      is_draw_noted_ = true;
      return;
    case Family::draw_pixels:
    case Family::copy_pixels: return draw(call);
    case Family::accumulate: return accumulate();
    case Family::clear:
    case Family::clear_buffer: return clear(call);
    case Family::blit: return blit(call);
    case Family::copy_texture:
    case Family::copy_texture_part: return copy_to_texture(call);
    case Family::generate_mipmap: return generate_mipmap(*bindings_.subject_of(call));
    case Family::copy_image: return copy_image(call);
    case Family::read_pixels:
      if (state.client.pack_buffer != 0) paint(outside, sources_of_framebuffer(state.read_framebuffer), false);
      return;
    // These leave current values that depend on what objects hold.
    case Family::raster_position:
      if (state.program == 0) return;
      [[fallthrough]];
    case Family::array_element: frame_.painted.try_emplace(outside, Images{outside}); return;
    default: is_draw_noted_ &= !changes_what_draws_touch(call);
  }
}

void ImageFlow::draw(Call call) {
  const ContextState& state = bindings_.context();
  const Family family = family_of(call.command());
  const auto attachments = bindings_.framebuffer(state.draw_framebuffer, false).attachments;
  Images sources = family == Family::copy_pixels ? sources_of_framebuffer(state.read_framebuffer) : Images();
  const auto sample = [&](Word name) {
    const Object texture = bindings_.object(Namespace::texture, name);
    const bool is_target =
        std::ranges::any_of(attachments, [&](const auto& point) { return point.second.object == texture; });
    // One that is drawn on is mostly still bound by chance, but its other levels and layers may be read.
    if (is_target && images_of(texture).size() <= 1) return;
    for (const ImageId image : sources_of_object(texture)) {
      sources.insert(image);
      frame_.sampled.insert(image);
    }
  };
  sample(0);
  for (const auto& [unit, name] : state.textures) sample(name);
  const bool touches_all = family == Family::draw_pixels || family == Family::copy_pixels;
  std::vector<ImageId> colors;
  std::vector<ImageId> tested;
  for (const auto& [point, attachment] : attachments) {
    const ImageId image = id_of(point, attachment);
    const Aspect aspect = aspect_at(point);
    add_sources(frame_.seen, image);
    if (aspect == Aspect::color) {
      colors.push_back(image);
    } else if (touches_all || (aspect == Aspect::depth ? state.tests_depth : state.tests_stencil)) {
      tested.push_back(image);
      add_sources(sources, image);
    }
  }
  for (const ImageId image : colors) paint(image, sources, false);
  for (const ImageId image : tested) paint(image, sources, false);
}

void ImageFlow::blit(Call call) {
  const ContextState& state = bindings_.context();
  const Arguments arguments(call);
  const Images sources = sources_of_framebuffer(arguments.find("readFramebuffer").value_or(state.read_framebuffer));
  const Word target = arguments.find("drawFramebuffer").value_or(state.draw_framebuffer);
  for (const auto& [point, attachment] : bindings_.framebuffer(target, false).attachments) {
    if ((arguments.integer("mask") & bit_of(aspect_at(point))) != 0) paint(id_of(point, attachment), sources, false);
  }
}

bool ImageFlow::clears_whole(const Framebuffer& framebuffer, GLenum point) const {
  const ContextState& state = bindings_.context();
  const Attachment& attachment = framebuffer.attachments.at(point);
  const auto size = bindings_.size_of(attachment);
  if (!size || state.discards || !state.renders || attachment.is_layered) return false;
  for (const auto& [other_point, other] : framebuffer.attachments) {
    const auto other_size = bindings_.size_of(other);
    if (!other_size || other_size->width < size->width || other_size->height < size->height) return false;
  }
  if (!state.tests_scissor) return true;
  const auto [x, y, width, height] = state.scissor.value_or(std::array{0, 0, 0, 0});
  return x <= 0 && y <= 0 && std::int64_t{x} + width >= size->width && std::int64_t{y} + height >= size->height;
}

void ImageFlow::clear(Call call) {
  const ContextState& state = bindings_.context();
  const Arguments arguments(call);
  const Word name = arguments.find("framebuffer").value_or(state.draw_framebuffer);
  const Framebuffer framebuffer = bindings_.framebuffer(name, false);
  const GLbitfield bits = buffers_cleared_by(call);
  if ((bits & ~(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_ACCUM_BUFFER_BIT)) != 0) return;
  std::span<const GLenum> drawn = framebuffer.draw_buffers;
  if (const auto only = arguments.find("drawbuffer"))
    drawn = *only < drawn.size() ? drawn.subspan(*only, 1) : drawn.first(0);
  for (const auto& [point, attachment] : framebuffer.attachments) {
    const Aspect aspect = aspect_at(point);
    if ((bits & bit_of(aspect)) == 0) continue;
    const bool is_unmasked =
        aspect == Aspect::color
            ? state.writes_all_colors && std::ranges::count(drawn, point) > 0 && !(name == 0 && has_two_sides_)
            : (aspect == Aspect::depth ? state.writes_depth : state.writes_all_stencil_bits);
    paint(id_of(point, attachment), {}, is_unmasked && clears_whole(framebuffer, point));
  }
  if ((bits & GL_ACCUM_BUFFER_BIT) == 0 || name != 0) return;
  paint(id_of({framebuffer.attachments.begin()->second.object, Aspect::accumulation}), {},
        clears_whole(framebuffer, GL_COLOR_ATTACHMENT0));
}

void ImageFlow::accumulate() {
  const Object surface = bindings_.framebuffer(0, false).attachments.begin()->second.object;
  const ImageId color = id_of({surface, Aspect::color});
  const ImageId sums = id_of({surface, Aspect::accumulation});
  Images sources;
  add_sources(sources, color);
  add_sources(sources, sums);
  paint(color, sources, false);
  paint(sums, sources, false);
}

void ImageFlow::age_back_buffer(Call call) {
  const Arguments arguments(call);
  const Word age = arguments[2];
  if (age == 1) return;
  const ImageId back = id_of({{Namespace::none, 0, arguments[0]}});
  const ImageId others = id_of({{Namespace::none, swap_chain, arguments[0]}});
  Images earlier;
  add_sources(earlier, others);
  Images all = earlier;
  add_sources(all, back);
  // Not through paint(), since nobody sees these before the frame draws on one.
  // A front buffer counts as a part of the same image, and stays.
  if (age > 1) frame_.painted[back] = has_two_sides_ ? all : earlier;
  frame_.painted[others] = std::move(all);
  is_draw_noted_ = false;
}

void ImageFlow::copy_to_texture(Call call) {
  // An atlas that is filled piece by piece would have no end of regions.
  constexpr std::size_t most_regions = 64;
  const Arguments arguments(call);
  ImageName name{*bindings_.subject_of(call), Aspect::color, arguments.integer("level"), -1, region_of(arguments)};
  if (!ids_.contains(name) && images_of(name.object).size() >= most_regions)
    name = {name.object, Aspect::color, 0, -1, somewhere};
  paint(id_of(name), sources_of_framebuffer(bindings_.context().read_framebuffer), name.region != somewhere);
}

void ImageFlow::generate_mipmap(Object texture) {
  if (images_of(texture).empty()) return;
  const ImageId generated = id_of({.object = texture, .region = mipmaps});
  Images sources;
  for (const ImageId image : images_of(texture)) {
    if (image != generated) add_sources(sources, image);
  }
  paint(generated, sources, true);
}

void ImageFlow::copy_image(Call call) {
  const Arguments arguments(call);
  const auto named = [&](const char* name, const char* target) {
    return bindings_.object(namespace_of(arguments.integer(target)), arguments.integer(name));
  };
  const Images sources = sources_of_object(named("srcName", "srcTarget"));
  if (!sources.empty()) paint(id_of({.object = named("dstName", "dstTarget"), .region = somewhere}), sources, false);
}

FrameFlow ImageFlow::end_frame(Call presenting) {
  for (const ImageId image : images_of({Namespace::none, 0, first_word(presenting)})) {
    if (name_of(image).aspect != Aspect::accumulation) add_sources(frame_.seen, image);
  }
  is_draw_noted_ = false;
  return std::exchange(frame_, {});
}

}  // namespace glreel::replay
