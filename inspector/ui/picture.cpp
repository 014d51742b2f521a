#include "inspector/ui/picture.h"

#include <glm/common.hpp>

#include "driver/gl_api.h"
#include "inspector/ui/theme.h"

namespace glreel::ui {
namespace {

glm::vec2 to_glm(ImVec2 point) { return {point.x, point.y}; }
ImVec2 to_imgui(glm::vec2 point) { return {point.x, point.y}; }

/// Where the picture lies on the screen.
struct Placement {
  glm::vec2 origin;
  float scale;

  [[nodiscard]] glm::vec2 to_screen(glm::vec2 pixel) const { return glm::round(origin + pixel * scale); }
  [[nodiscard]] glm::vec2 to_pixel(glm::vec2 screen) const { return (screen - origin) / scale; }
};

Placement place(glm::vec2 corner, glm::vec2 room, glm::vec2 size, const Lens& lens) {
  float scale = std::min(room.x / size.x, room.y / size.y) * lens.zoom;
  // Whole multiples keep a z-fighting pattern from gaining one of its own.
  if (scale > 1 && lens.zoom == 1) scale = std::floor(scale);
  return {corner + room / 2.0F - lens.centre * size * scale, scale};
}

void follow_mouse(glm::vec2 corner, glm::vec2 room, glm::vec2 size, Lens& lens) {
  const ImGuiIO& io = ImGui::GetIO();
  const Placement before = place(corner, room, size, lens);
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0)) lens.centre -= to_glm(io.MouseDelta) / (size * before.scale);
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    lens.zoom = std::clamp(lens.zoom * std::pow(1.4F, io.MouseWheel), 1.0F, 256.0F);
    const glm::vec2 mouse = to_glm(io.MousePos);
    lens.centre += (before.to_pixel(mouse) - place(corner, room, size, lens).to_pixel(mouse)) / size;
  }
  lens.centre = lens.zoom == 1 ? glm::vec2(0.5F) : glm::clamp(lens.centre, 0.0F, 1.0F);
}

void draw_outline(ImDrawList& list, const Outline& outline, const Placement& placement) {
  // A dark rim first, so that the line shows on any colour.
  for (const bool is_rim : {true, false}) {
    const float half = outline.thickness / 2 + (is_rim ? 1.0F : 0.0F);
    for (const auto& [from, to] : outline.edges) {
      list.AddRectFilled(to_imgui(glm::round(placement.to_screen(from) - half + 0.01F)),
                         to_imgui(glm::round(placement.to_screen(to) + half + 0.01F)),
                         is_rim ? color::backdrop : outline.color);
    }
  }
}

}  // namespace

Texture::~Texture() {
  if (name_ != 0) gl::DeleteTextures(1, &name_);
}

void Texture::load(const driver::ColorImage& image) {
  size_ = {image.width, image.height};
  if (image.empty()) return;
  if (name_ == 0) gl::GenTextures(1, &name_);
  gl::BindTexture(GL_TEXTURE_2D, name_);
  gl::TexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
  gl::TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  gl::TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    gl::TexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
}

// The type is a pointer in some versions of Dear ImGui and an integer in others.
ImTextureID Texture::id() const { return std::bit_cast<ImTextureID>(std::uint64_t{name_}); }

std::vector<std::array<glm::ivec2, 2>> edges_of(const analysis::Mask& mask) {
  constexpr std::size_t most = 100'000;
  const auto is_set = [&mask](glm::ivec2 pixel) {
    return mask.contains(pixel.x, pixel.y) && mask.at(pixel.x, pixel.y) != 0;
  };
  std::vector<std::array<glm::ivec2, 2>> edges;
  for (int y = 0; y <= mask.height && edges.size() < most; ++y) {
    for (int x = 0; x <= mask.width; ++x) {
      const glm::ivec2 pixel(x, y);
      if (is_set(pixel) != is_set({x - 1, y})) edges.push_back({pixel, {x, y + 1}});
      if (is_set(pixel) == is_set({x, y - 1})) continue;
      if (!edges.empty() && edges.back()[1] == pixel && edges.back()[0].y == y) {
        ++edges.back()[1].x;
      } else {
        edges.push_back({pixel, {x + 1, y}});
      }
    }
  }
  return edges;
}

std::optional<glm::ivec2> show_picture(const Texture& texture, std::span<const Outline> outlines, Lens& lens,
                                       float reserve) {
  const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
  const glm::vec2 room = glm::max(to_glm(ImGui::GetContentRegionAvail()) - glm::vec2(0, reserve), 1.0F);
  const glm::vec2 size = texture.size();
  ImGui::InvisibleButton("picture", to_imgui(room));
  follow_mouse(corner, room, size, lens);
  const Placement placement = place(corner, room, size, lens);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(to_imgui(corner), to_imgui(corner + room), true);
  list.AddImage(texture.id(), to_imgui(placement.to_screen({0, 0})), to_imgui(placement.to_screen(size)));
  for (const Outline& outline : outlines) draw_outline(list, outline, placement);
  if (const auto marked = lens.pixel()) {
    const ImVec2 centre = to_imgui(placement.to_screen(glm::vec2(*marked) + 0.5F));
    const float radius = std::max(placement.scale * 0.75F, em() / 3);
    list.AddCircle(centre, radius, color::backdrop, 0, 4);
    list.AddCircle(centre, radius, IM_COL32_WHITE, 0, 1.5F);
  }
  list.PopClipRect();
  if (!ImGui::IsItemHovered()) return std::nullopt;
  const glm::ivec2 pixel = glm::floor(placement.to_pixel(to_glm(ImGui::GetIO().MousePos)));
  if (pixel.x < 0 || pixel.y < 0 || pixel.x >= texture.size().x || pixel.y >= texture.size().y) return std::nullopt;
  if (ImGui::IsMouseReleased(0) && ImGui::GetMouseDragDelta(0).x == 0 && ImGui::GetMouseDragDelta(0).y == 0)
    lens.pinned = pixel;
  return pixel;
}

}  // namespace glreel::ui
