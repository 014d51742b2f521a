// Which images each frame paints, and from which. An image is one buffer of a surface, or one part of a texture or
// renderbuffer. Only painting counts here: what a call uploads is never left out of an object that is needed.
#pragma once

#include <set>

#include "replay/seek/bindings.h"

namespace glreel::replay {

enum class Aspect : std::uint8_t { color, depth, stencil, accumulation };

struct ImageName {
  Object object;
  Aspect aspect = Aspect::color;
  int level = 0;
  int layer = -1;
  /// Not 0 for what may overlap the object's other images: all layers, a copied rectangle, generated mipmaps.
  std::uint64_t region = 0;

  auto operator<=>(const ImageName&) const = default;
};

/// The owner in the name of a surface's other buffers, which are one image. See SwapChain.
inline constexpr Word swap_chain = 1;

using ImageId = std::uint32_t;
using Images = std::set<ImageId>;

/// Stands for whatever else a draw may change. It is always needed.
inline constexpr ImageId outside = 0;

/// All sets hold images as they were when the frame began.
struct FrameFlow {
  std::map<ImageId, Images> painted;  // and what each was painted from
  Images seen;                        // all that someone who watches the frame being drawn may see
  Images sampled;

  /// What has to be right before the frame for `needed` to be right after it.
  [[nodiscard]] Images needed_before(const Images& needed) const;
  [[nodiscard]] bool paints_any(const Images& images) const;
  auto operator<=>(const FrameFlow&) const = default;
};

class ImageFlow {
 public:
  /// With `has_two_sides` a surface's colour is two buffers, which are treated as one that is never wholly replaced.
  ImageFlow(const Bindings& bindings, bool has_two_sides) : bindings_(bindings), has_two_sides_(has_two_sides) {}

  /// Before the bindings follow it.
  void take(Call call);
  FrameFlow end_frame(Call presenting);

  [[nodiscard]] const ImageName& name_of(ImageId image) const { return names_.at(image); }
  /// Whether the image can be attached on its own to be filled and read.
  [[nodiscard]] bool is_plain(ImageId image) const;
  [[nodiscard]] std::size_t image_count() const { return names_.size(); }

 private:
  ImageId id_of(const ImageName& name);
  ImageId id_of(GLenum point, const Attachment& attachment);
  [[nodiscard]] const Images& images_of(Object object) const;
  void add_sources(Images& sources, ImageId image) const;
  [[nodiscard]] Images sources_of_object(Object object) const;
  Images sources_of_framebuffer(Word name);
  void paint(ImageId image, const Images& sources, bool replaces);
  void draw(Call call);
  void blit(Call call);
  void clear(Call call);
  void accumulate();
  void age_back_buffer(Call call);
  void copy_to_texture(Call call);
  void generate_mipmap(Object texture);
  void copy_image(Call call);
  [[nodiscard]] bool clears_whole(const Framebuffer& framebuffer, GLenum point) const;

  const Bindings& bindings_;
  bool has_two_sides_;
  std::vector<ImageName> names_ = {ImageName{.region = 1}};
  std::map<ImageName, ImageId> ids_;
  std::unordered_map<Object, Images, ObjectHash> by_object_;
  FrameFlow frame_;
  bool is_draw_noted_ = false;  // and nothing has changed since
};

}  // namespace glreel::replay
