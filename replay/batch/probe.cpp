#include "replay/batch/probe.h"

#include <bit>
#include <random>

#include "driver/gl_api.h"
#include "driver/readback.h"
#include "replay/batch/converter.h"
#include "replay/batch/drawer.h"
#include "schema/trace.h"

namespace glreel::replay {
namespace {

constexpr int side = 64;
/// Whole primitives of every mode. The vertices of all blocks together take every value of a byte.
constexpr int block_vertices = 24;
constexpr int blocks = 12;

/// Blocks in random places, as the calls of a trace.
class Scene {
 public:
  Scene(GLenum mode, Aspects aspects) : aspects_(aspects) {
    for (int block = 0; block < blocks; ++block) {
      const bool inherits = (aspects & aspect::inherited_values) != 0 && block % 2 == 1;
      if (inherits) add_attributes();
      add<GLenum>(Command::glBegin, {mode});
      for (int vertex = 0; vertex < block_vertices; ++vertex) {
        if (!inherits) add_attributes();
        add_position(block == 2);
      }
      add<Word>(Command::glEnd, {});
      // This ends a run. Whether the driver keeps the blocks around it together must make no difference.
      if (block % 4 == 3) add<GLenum>(Command::glEnable, {GL_BLEND});
    }
  }

  [[nodiscard]] Calls calls() const { return {words_, made_up_call(words_).blobs}; }

 private:
  template <typename T>
  void add(Command command, std::initializer_list<T> arguments) {
    const std::size_t count = arguments.size() * sizeof(T) / sizeof(Word);
    words_.push_back(call_header(number(command), count));
    words_.resize(words_.size() + count);
    std::copy_n(reinterpret_cast<const std::byte*>(arguments.begin()), count * sizeof(Word),
                reinterpret_cast<std::byte*>(words_.data() + words_.size() - count));
  }

  double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
  float fraction() { return static_cast<float>(between(0, 1)); }

  void add_attributes() {
    ++byte_;
    if ((aspects_ & aspect::byte_colors) != 0) {
      add<Word>(Command::glColor4ub, {byte_ % 256, byte_ * 7 % 256, byte_ * 29 % 256, byte_ * 101 % 256});
    } else {
      add<float>(Command::glColor4f, {fraction(), fraction(), fraction(), fraction()});
    }
    add<float>(Command::glNormal3f, {fraction(), fraction(), fraction()});
  }

  void add_position(bool may_be_clipped) {
    const double reach = may_be_clipped ? 3 : 0.9;
    const std::array place = {between(-reach, reach), between(-reach, reach), between(-2, may_be_clipped ? 0 : -1.1)};
    if ((aspects_ & aspect::doubles) != 0) return add<double>(Command::glVertex3d, {place[0], place[1], place[2]});
    add<float>(Command::glVertex3f,
               {static_cast<float>(place[0]), static_cast<float>(place[1]), static_cast<float>(place[2])});
  }

  Aspects aspects_;
  std::vector<Word> words_;
  std::minstd_rand random_;
  Word byte_ = 0;
};

class Probe {
 public:
  explicit Probe(Player& player) : player_(player) {
    gl::BindFramebuffer(GL_FRAMEBUFFER, canvas_.copy().framebuffer);
    gl::Viewport(0, 0, side, side);
    gl::MatrixMode(GL_PROJECTION);
    gl::Frustum(-1, 1, -1, 1, 1, 3);
    gl::MatrixMode(GL_MODELVIEW);
    // Every fragment adds to the picture, so none can hide a difference.
    gl::BlendFunc(GL_SRC_ALPHA, GL_ONE);
    gl::DepthFunc(GL_ALWAYS);
    for (const GLenum capability : {GL_BLEND, GL_DEPTH_TEST, GL_LIGHT0, GL_COLOR_MATERIAL}) gl::Enable(capability);
  }

  /// A driver that draws nothing hands back whatever its memory held, which may well be the same twice.
  bool draws_at_all() {
    constexpr std::array color = {0.25F, 0.5F, 0.75F, 1.0F};
    const Picture picture = picture_of([&color] { gl::ClearBufferfv(GL_COLOR, 0, color.data()); });
    return !picture.first.empty() &&
           std::ranges::all_of(picture.first.pixels, [&color](auto pixel) { return pixel == color; });
  }

  bool shows_cuts(const fb::IndexT& index) {
    // The likeliest first, since each mode may cost a shader.
    for (const GLenum mode : {GL_QUADS, GL_TRIANGLES, GL_QUAD_STRIP, GL_POLYGON, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN,
                              GL_LINE_STRIP, GL_POINTS}) {
      if (shows_cuts_between(Scene(mode, 0))) return true;
    }
    if (shows_cuts_between(Scene(GL_TRIANGLES, aspect::inherited_values)) || shows_cuts_inside(GL_LINE_LOOP))
      return true;
    driver::StateChanges changes;
    gl::LineStipple(3, 0x2F35);
    changes.set_enabled(GL_LINE_STIPPLE, uses(index, Command::glLineStipple));
    changes.on_undo([] { gl::PolygonMode(GL_FRONT_AND_BACK, GL_FILL); });
    gl::PolygonMode(GL_FRONT_AND_BACK, uses(index, Command::glPolygonMode) ? GL_LINE : GL_FILL);
    return shows_cuts_inside(GL_LINE_STRIP) || shows_cuts_inside(GL_POLYGON);
  }

  Aspects exact_aspects() {
    Aspects exact = 0;
    bool has_exact_outlines = true;
    for (GLenum mode = GL_POINTS; mode <= GL_POLYGON; ++mode) {
      const Scene scene(mode, 0);
      if (!is_exact(scene)) continue;
      exact |= aspect::mode(mode);
      gl::PolygonMode(GL_FRONT, GL_LINE);
      gl::PolygonMode(GL_BACK, GL_POINT);
      has_exact_outlines = has_exact_outlines && (mode < GL_TRIANGLES || is_exact(scene));
      gl::PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    for (const Aspects other : {aspect::byte_colors, aspect::doubles, aspect::inherited_values})
      exact |= is_exact(Scene(GL_TRIANGLES, other)) ? other : 0;
    return exact | (has_exact_outlines ? aspect::outlines : 0);
  }

 private:
  using Picture = std::pair<driver::Image<std::array<float, 4>>, driver::DepthImage>;

  /// Two empty pictures have shown nothing to be the same.
  static bool are_same(const Picture& first, const Picture& second) {
    return first == second && std::ranges::any_of(first.first.pixels, [](auto pixel) { return pixel[3] > 0; });
  }

  bool shows_cuts_between(const Scene& scene) {
    const auto picture = [&](bool is_cut) {
      return picture_of([&] {
        for (const Call call : scene.calls()) {
          player_.execute(call);
          if (is_cut && call.command() == Command::glEnd) gl::Flush();
        }
      });
    };
    return !holds_under_every_shading([&] { return are_same(picture(false), picture(true)); });
  }

  /// A figure with a corner that is given once, and then more often than a driver's buffer has room for.
  bool shows_cuts_inside(GLenum mode) {
    constexpr int overflowing = 30'000;  // over 1 MiB, with these attributes
    constexpr std::array<std::array<float, 2>, 5> corners = {
        {{-0.8F, -0.7F}, {0.7F, -0.9F}, {0.9F, 0.3F}, {0.1F, 0.9F}, {-0.9F, 0.4F}}};
    const auto picture = [&](int repeats) {
      return picture_of([&] {
        gl::Begin(mode);
        for (const auto& corner : corners) {
          for (int repeat = 0; repeat < (&corner == &corners[2] ? repeats : 1); ++repeat) {
            gl::Color4f(0.5F, 0.25F, 1, 0.5F);
            gl::Normal3f(0, 0, 1);
            gl::Vertex4f(corner[0], corner[1], -1.5F, 1);
          }
        }
        gl::End();
      });
    };
    return !are_same(picture(2), picture(overflowing));
  }

  bool is_exact(const Scene& scene) {
    const Batches batches = convert_blocks(scene.calls().words, [] { return std::span<const Word>(); });
    return holds_under_every_shading([&] {
      const auto verbatim = picture_of([&] {
        for (const Call call : scene.calls()) player_.execute(call);
      });
      const auto batched = picture_of([&] {
        for (const Run& run : batches.runs) {
          if (drawer_.aspects_of(run)) drawer_.draw(batches, run);
        }
      });
      return are_same(verbatim, batched);
    });
  }

  template <typename Check>
  static bool holds_under_every_shading(Check check) {
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int shading) {
      (shading == 0 ? gl::Disable : gl::Enable)(GL_LIGHTING);
      gl::ShadeModel(shading == 2 ? GL_FLAT : GL_SMOOTH);
      return check();
    });
  }

  template <typename Draw>
  Picture picture_of(Draw draw) {
    gl::Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw();
    return {driver::read_real_color(player_.features(), canvas_.copy()),
            driver::read_depth(player_.features(), canvas_.copy())};
  }

  Player& player_;
  BatchDrawer drawer_{player_.stage()};
  driver::TargetCopy canvas_{player_.features(),
                             {.color_buffer = GL_COLOR_ATTACHMENT0,
                              .width = side,
                              .height = side,
                              .depth_bits = 32,
                              .color_format = GL_RGBA32F,
                              .depth_format = GL_DEPTH_COMPONENT32F}};
};

}  // namespace

Aspects probe_exact_aspects(Platform& platform, const fb::IndexT& index) {
  Player player(
      platform, [](const std::string& /*reason*/) {}, fb::IndexT());
  const fb::FormatT format = {.red = 8, .green = 8, .blue = 8};
  fb::ContextT context;
  context.id = context.share_group = 1;
  context.format = std::make_unique<fb::FormatT>(format);
  fb::SurfaceT surface;
  surface.id = surface.width = surface.height = 1;
  surface.kind = fb::SurfaceKind::offscreen;
  surface.format = std::make_unique<fb::FormatT>(format);
  Stage& stage = player.stage();
  stage.create_context(context);
  stage.create_surface(std::move(surface));
  stage.make_current(1, 1, 1);
  if (!can_draw_batches(player.features()) || !player.features().has(Feature::clear_buffer)) return 0;
  Probe probe(player);
  return probe.draws_at_all() && !probe.shows_cuts(index) ? probe.exact_aspects() : 0;
}

}  // namespace glreel::replay
