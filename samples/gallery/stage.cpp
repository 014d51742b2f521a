#include "samples/gallery/stage.h"

namespace gallery {
namespace {

constexpr vec2 page(400, 300);
constexpr vec3 up(0, 1, 0);

}  // namespace

mat4 standing(vec3 centre, vec3 size, float turn) {
  return glm::scale(glm::rotate(glm::translate(mat4(1), centre), turn, up), size);
}

mat4 lying(vec3 centre, float side, float turn) {
  return glm::rotate(standing(centre, vec3(side), turn), glm::radians(-90.0F), vec3(1, 0, 0));
}

float aspect(const Stage& stage) {
  return static_cast<float>(stage.screen.width) / static_cast<float>(stage.screen.height);
}

mat4 perspective(float aspect, float near, float far) {
  return glm::perspective(glm::radians(field_of_view), aspect, near, far);
}

vec3 eye_at(float tick) {
  const float sway = 0.1F + 0.25F * std::sin(tick / 25);
  return {9 * std::sin(sway), 4.5F, 9 * std::cos(sway)};
}

mat4 view_at(float tick) { return glm::lookAt(eye_at(tick), vec3(0, 0.7F, 0), up); }

void clear() { glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT); }

void look(const Stage& stage) { look(stage, perspective(aspect(stage))); }

void look(const Stage& stage, const mat4& projection) { stage.painter.set_camera(projection, view_at(tick(stage))); }

void begin(const Stage& stage) {
  clear();
  look(stage);
}

void begin_still(const Stage& stage) {
  clear();
  stage.painter.set_camera(perspective(aspect(stage)), view_at(0));
}

std::array<Prop, 3> props(const Stage& stage) {
  const float turn = tick(stage) / 30;
  return {{{box(), standing({-0.7F, 1, 1.6F}, vec3(1.5F), 0.6F + turn), {red}},
           {ball(), standing({0.5F, 1.3F + 0.15F * std::sin(3 * turn), -0.3F}, vec3(1.8F)), {green}},
           {box(), standing({-1.3F, 1.45F, -2.2F}, {1.4F, 2.4F, 1.4F}, -0.4F - turn), {blue}}}};
}

mat4 beside_props(const Stage& stage) {
  return standing({2.6F, 1.5F, 1.2F}, vec3(1.6F), -0.3F + 0.2F * std::sin(tick(stage) / 20));
}

void draw(const Stage& stage, const Prop& prop) {
  stage.painter.prepare(prop.model, prop.paint);
  stage.painter.submit(prop.mesh);
}

void draw_floor(const Stage& stage, float alpha) {
  draw(stage, {chequers(true), lying(vec3(0), floor_side), {vec4(0.66F, 0.66F, 0.7F, alpha)}});
  draw(stage, {chequers(false), lying(vec3(0), floor_side), {vec4(0.46F, 0.47F, 0.52F, alpha)}});
}

void draw_props(const Stage& stage) {
  for (const Prop& prop : props(stage)) draw(stage, prop);
}

void draw_world(const Stage& stage) {
  draw_floor(stage);
  draw_props(stage);
}

void draw_sky(const Stage& stage, float radius) {
  draw(stage, {ball(), standing(eye_at(tick(stage)), vec3(2 * radius)), unlit({0.5F, 0.7F, 0.9F, 1})});
}

void draw_pane(const Stage& stage, vec3 centre, vec4 color) {
  draw(stage, {square(), standing(centre, {2.4F, 2, 1}), unlit(color, 0.55F)});
}

void cast_shadows(const Stage& stage, const Target& map) {
  constexpr float height = 10;
  draw_into(map);
  glClear(GL_DEPTH_BUFFER_BIT);
  // The lamp sees exactly the floor, so the map can be laid on it as a plain texture.
  stage.painter.set_camera(glm::perspective(2 * std::atan(floor_side / 2 / height), 1.0F, 6.0F, 20.0F),
                           glm::lookAt(height * up, vec3(0), vec3(0, 0, -1)));
  draw_props(stage);
  draw_into(stage.screen);
}

void draw_shadowed_floor(const Stage& stage, const Target& map) {
  // Depth is 1 where the lamp sees no prop and less where it sees one, so as a grey it darkens the shadows.
  glBindTexture(GL_TEXTURE_2D, map.depth);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_G, GL_RED);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_B, GL_RED);
  draw(stage, {square(), lying(vec3(0), floor_side), {.color = vec4(0.8F, 0.8F, 0.8F, 1), .texture = map.depth}});
}

void draw_rectangle(const Stage& stage, vec2 corner, vec2 size, const Paint& paint) {
  stage.painter.set_camera(glm::ortho(0.0F, page.x, 0.0F, page.y), mat4(1));
  draw(stage, {square(), standing(vec3(corner + size / 2.0F, 0), vec3(size, 1)), paint});
}

void draw_picture(const Stage& stage, GLuint texture, vec4 tint) {
  draw_rectangle(stage, vec2(0), page, {.color = tint, .is_lit = false, .texture = texture});
}

void draw_cards(const Stage& stage) {
  draw_rectangle(stage, vec2(0), {page.x, 90}, unlit({0.46F, 0.47F, 0.52F, 1}));
  vec2 corner(70, 50);
  for (const vec4 color : {blue, green, yellow, red}) {
    draw_rectangle(stage, corner, {100, 140}, unlit(color));
    corner += vec2(50 + 15 * std::sin(tick(stage) / 15), 14);
  }
}

void draw_gauges(const Stage& stage) {
  draw_rectangle(stage, {8, 262}, {112, 30}, unlit(ink));
  draw_rectangle(stage, {14, 279}, {70 + 30 * std::sin(tick(stage) / 12), 8}, unlit(red));
  draw_rectangle(stage, {14, 267}, {70 + 30 * std::cos(tick(stage) / 17), 8}, unlit(yellow));
}

void draw_hud(const Stage& stage) {
  glDisable(GL_DEPTH_TEST);
  draw_gauges(stage);
  glEnable(GL_DEPTH_TEST);
}

void draw_usual_frame(const Stage& stage) {
  begin(stage);
  draw_world(stage);
  draw_hud(stage);
}

}  // namespace gallery
