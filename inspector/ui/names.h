// What the views, panels and overlays are called, on the screen and for --show.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

namespace glreel::ui {

struct Name {
  const char* option;
  const char* label;
  const char* help;
};

/// Each in the order of its enumeration.
inline constexpr std::array<Name, 5> view_names = {{
    {"color", "Colour", "The colour buffer (1)"},
    {"depth", "Depth", "The depth buffer: how far the nearest surface so far is at each pixel (2)"},
    {"stencil", "Stencil", "The stencil buffer: a small number for each pixel, by which draws can be confined (3)"},
    {"both", "Both", "Colour and depth side by side (4)"},
    {"3d", "3D", "The frame's geometry and its camera, seen from outside (5)"},
}};

inline constexpr std::array<Name, 6> panel_names = {{
    {"pixel", "Pixel", "All that happens to the picked pixel in this frame (P)"},
    {"state", "State", "GL's state at this draw, and the call that set each value (S)"},
    {"matrices", "Matrices", "The matrices at this draw, what they mean, and how fine depth is under them (M)"},
    {"vertices", "Vertices", "This draw's vertices in every space (V)"},
    {"resources", "Resources", "This draw's textures, arrays, uniforms and shaders (T)"},
    {"what-if", "What if", "Replay the frame with other state, order or planes (I)"},
}};

inline constexpr std::array<Name, 7> overlay_names = {{
    {"none", "No overlay", ""},
    {"wireframe", "Wireframe", "The edges of all primitives so far"},
    {"depth-test", "Depth test", "Where this draw passes the depth test, and where it fails"},
    {"back-faces", "Back faces", "Which side of a polygon each pixel shows, and where a nearer polygon was culled"},
    {"overdraw", "Overdraw", "How many fragments each pixel has had so far"},
    {"order", "Drawing order", "When the surface that each pixel shows was drawn"},
    {"z-fighting", "Z-fighting risk",
     "Where the nearest two surfaces of the whole frame are too close for the depth buffer"},
}};

inline constexpr std::array<Name, 4> space_names = {{
    {"object", "Object", "This draw, in the coordinates that the program gave"},
    {"eye", "Eye", "After the modelview matrix: the camera is at the origin and looks down -z"},
    {"clip", "Clip", "After the projection, before the division by w"},
    {"ndc", "NDC", "After the division by w: the frustum is a cube, and far things are squeezed against its back"},
}};

inline constexpr std::array<Name, 4> comparison_names = {{
    {"changed", "Changed", "The whole frame, replayed with the changes (C goes to the next)"},
    {"split", "Split", "The original on the left of a line that can be dragged, and the changed frame on its right"},
    {"differences", "Differences", "The pixels that change"},
    {"original", "Original", "The whole frame as it was recorded"},
}};

/// All that --show takes.
inline std::vector<std::string> shown_names() {
  std::vector<std::string> all;
  for (const auto names : std::initializer_list<std::span<const Name>>{view_names, panel_names, overlay_names,
                                                                       space_names, comparison_names})
    for (const Name& name : names) all.emplace_back(name.option);
  all.emplace_back("fix");
  return all;
}

}  // namespace glreel::ui
