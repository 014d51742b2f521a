// Draws a model of the frame into a texture, with the inspector's own GL context.
#pragma once

#include <glm/mat4x4.hpp>
#include <memory>

#include "driver/state_changes.h"
#include "inspector/illustration/figures.h"

namespace glreel::ui {

/// What shows in which way.
namespace model_color {
inline constexpr driver::Rgba cut_off = {255, 90, 235, 255};  // by the near or far plane, or behind the eye
inline constexpr driver::Rgba beside = {150, 158, 175, 255};  // the picture
inline constexpr driver::Rgba frustum = {190, 205, 225, 255};
}  // namespace model_color

struct ModelView {
  std::shared_ptr<const illustration::Model> model;
  glm::mat4 view{1}, projection{1};
  glm::ivec2 size{1};
  /// The first step of the current draw, and the current step. Later ones are drawn faintly.
  std::uint32_t first_step = 0;
  std::uint32_t step = 0;
  bool shows_outside = true;  // of the frustum

  bool operator==(const ModelView&) const = default;
};

class ModelRenderer {
 public:
  ModelRenderer();

  /// Returns the texture, with its bottom row first. Nothing is drawn if the view is the same as the last time.
  GLuint render(const ModelView& wanted);

 private:
  void load(const illustration::Model& model);
  void resize(glm::ivec2 size) const;
  void draw(const ModelView& wanted) const;

  GLuint program_ = 0;
  GLuint arrays_ = 0;
  GLuint buffer_ = 0;
  GLuint framebuffer_ = 0;
  GLuint color_ = 0;
  GLuint depth_ = 0;
  driver::StateChanges objects_;
  std::vector<illustration::ModelVertex> frustum_lines_, frustum_planes_;
  ModelView drawn_;
};

}  // namespace glreel::ui
