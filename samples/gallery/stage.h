// The world that every scene starts from: a floor, three props that hover over it, a swaying camera and a HUD.
// The depth test is turned on once, before the first frame, and all other state starts at GL's defaults.
#pragma once

#include <array>

#include "samples/gallery/painter.h"
#include "samples/gallery/target.h"

namespace gallery {

struct Stage {
  Painter& painter;
  // Where the frame is drawn: the window, or a framebuffer that is copied to it afterwards.
  Target screen;
  // False for a bug's fixed twin, and for sound scenes.
  bool is_faulty = false;
  bool is_glsl = false;
  long frame = 0;
};

struct Prop {
  const Mesh& mesh;
  mat4 model{1};
  Paint paint;
};

constexpr vec4 red(0.92F, 0.3F, 0.26F, 1);
constexpr vec4 green(0.26F, 0.75F, 0.42F, 1);
constexpr vec4 blue(0.28F, 0.52F, 0.98F, 1);
constexpr vec4 yellow(0.98F, 0.8F, 0.2F, 1);
constexpr vec4 ink(0.03F, 0.03F, 0.05F, 1);

constexpr float field_of_view = 45;
constexpr float near_plane = 1;
constexpr float far_plane = 40;
constexpr float floor_side = 10;

inline Paint unlit(vec4 color, float alpha = 1) { return {.color = vec4(vec3(color), alpha), .is_lit = false}; }

// Model matrices. `turn` is in radians about the vertical, and `lying` lays a square flat.
mat4 standing(vec3 centre, vec3 size, float turn = 0);
mat4 lying(vec3 centre, float side, float turn = 0);

// The frame's number, for motion.
inline float tick(const Stage& stage) { return static_cast<float>(stage.frame); }
float aspect(const Stage& stage);
mat4 perspective(float aspect, float near = near_plane, float far = far_plane);
vec3 eye_at(float tick);
mat4 view_at(float tick);

void clear();
void look(const Stage& stage);
void look(const Stage& stage, const mat4& projection);
// Clears, and sets the usual camera.
void begin(const Stage& stage);
// As `begin`, but the camera stays where it is in the first frame.
void begin_still(const Stage& stage);

// Nearest first, so they need the depth buffer to come out right.
std::array<Prop, 3> props(const Stage& stage);
// Places a thing in the clear space to the right of the props.
mat4 beside_props(const Stage& stage);

void draw(const Stage& stage, const Prop& prop);
void draw_floor(const Stage& stage, float alpha = 1);
void draw_props(const Stage& stage);
// The floor, then the props.
void draw_world(const Stage& stage);
// A ball around the camera.
void draw_sky(const Stage& stage, float radius);
// A sheet of glass before the props. The scene sets up the blending.
void draw_pane(const Stage& stage, vec3 centre, vec4 color);
// Draws the props into a depth map from a lamp overhead, and returns to the screen.
void cast_shadows(const Stage& stage, const Target& map);
void draw_shadowed_floor(const Stage& stage, const Target& map);

// These draw in 2D, in a space of 400 by 300 from the bottom left, and leave the depth test as it is.
void draw_rectangle(const Stage& stage, vec2 corner, vec2 size, const Paint& paint);
void draw_picture(const Stage& stage, GLuint texture, vec4 tint = vec4(1));
void draw_cards(const Stage& stage);
void draw_gauges(const Stage& stage);

// The gauges, with the depth test off while they are drawn.
void draw_hud(const Stage& stage);
// A whole frame with nothing wrong in it.
void draw_usual_frame(const Stage& stage);

}  // namespace gallery
