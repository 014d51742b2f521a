#include "tests/fuzz/strict_driver.h"

#include "schema/families.h"
#include "schema/sizes.h"
#include "tests/fuzz/strict_arrays.h"

namespace glreel::test {
namespace {

class StrictContext : public replay::NativeContext {
 public:
  explicit StrictContext(std::shared_ptr<Buffers> shared) : buffers(std::move(shared)) {}

  std::optional<std::uint64_t> take(const StrictCall& call) {
    if (is_in_block_ && !fits_in_block(family_of(call.command))) return 0;
    touch_arguments(call);
    if (call.name == "IsEnabled") return arrays_.answer(call.at(0)).value_or(0);
    if (call.name == "IsBuffer") return buffers->contains(call.at(0));
    if (call.name == "Enable" && list_ != 0) {
      require(arrays_.answer(call.at(0)) == std::nullopt || !is_array(call.at(0)), "compiles the enabling of an array");
    } else if (has_trait(call.command, trait::array_draw) || call.name == "ArrayElement" || is_opaque_draw(call)) {
      arrays_.draw(call, list_ != 0);
    } else if (!arrays_.take(call)) {
      change_state(call);
    }
    return std::nullopt;
  }

  std::shared_ptr<Buffers> buffers;

 private:
  static bool is_array(GLenum capability) { return capability >= GL_VERTEX_ARRAY && capability <= GL_EDGE_FLAG_ARRAY; }
  static bool is_opaque_draw(const StrictCall& call) {
    return has_trait(call.command, trait::other_draw) && (call.mentions("Indirect") || call.mentions("Feedback"));
  }

  void change_state(const StrictCall& call) {
    if (call.name == "Begin" || call.name == "End") {
      is_in_block_ = call.name == "Begin" && list_ == 0;
    } else if (call.name == "NewList" && list_ == 0 && call.at<GLenum>(1) - GL_COMPILE < 2) {
      list_ = call.at(0);
      values_[GL_LIST_MODE] = call.at(1);
    } else if (call.name == "EndList") {
      list_ = 0;
    } else if (call.name == "PixelStorei" && call.at(1) >= 0 && call.at<GLenum>(0) - GL_UNPACK_SWAP_BYTES < 0x20) {
      const bool is_alignment = call.at(0) == GL_UNPACK_ALIGNMENT || call.at(0) == GL_PACK_ALIGNMENT;
      if (!is_alignment || (std::has_single_bit(call.at<GLuint>(1)) && call.at(1) <= 8))
        values_[call.at(0)] = call.at(1);
    } else if (call.name == "GetIntegerv") {
      const GLenum pname = call.at(0);
      *call.at<GLint*>(1) =
          pname == GL_LIST_INDEX ? list_ : static_cast<GLint>(arrays_.answer(pname).value_or(values_[pname]));
    } else if (call.name == "GenBuffers") {
      std::generate_n(call.at<GLuint*>(1), call.at(0), [this] { return last_name_++; });
    }
  }

  void touch_arguments(const StrictCall& call) {
    for (std::size_t position = 0; position < call.arguments.size(); ++position) {
      const ParamInfo& param = info_of(call.command).params[position];
      const std::uintptr_t pointer = call.arguments[position];
      if (param.shape == Shape::value) continue;
      const auto [factor, times] = fake_of(call.command).lengths.at(position);
      const bool is_pixel_map = call.name.starts_with("PixelMap");
      if (is_pixel_map && list_ == 0 && arrays_.bound(GL_PIXEL_UNPACK_BUFFER) != 0) continue;
      const bool may_be_null = call.name.starts_with("Bind") || call.mentions("VertexBuffers");
      if (factor > 0 && (pointer != 0 || !may_be_null)) {
        const std::int64_t count = times < 0 ? 1 : call.at(times);
        touch(pointer, count * factor * static_cast<std::int64_t>(size_of(param.scalar)));
      } else if (param.shape == Shape::text && pointer != 0) {
        touch_text(call.at<const char*>(position));
      } else if (param.shape == Shape::texts) {
        touch_texts(call, position);
      } else if (param.name == std::string_view("params") && call.find("pname") && !call.name.starts_with("Get")) {
        // As Mesa does when it compiles glTexParameterfv.
        touch(pointer, 4 * static_cast<std::int64_t>(size_of(param.scalar)));
      } else if (position + 1 == call.arguments.size()) {
        touch_image(call, pointer);
      }
    }
    if (call.name == "BufferSubData") touch(call.arguments[3], call.at<std::int64_t>(2));
    if (call.name == "CallLists") touch(call.arguments[2], list_names_size(call.at(0), call.at(1)));
    if (call.name == "SelectBuffer") touch(call.arguments[1], call.at(0) * 4L);
  }

  static void touch_text(const char* text) { touch(to_bits(text), static_cast<std::int64_t>(std::strlen(text)) + 1); }
  static void touch_texts(const StrictCall& call, std::size_t position) {
    for (GLsizei index = 0; index < call.at(position - 1); ++index)
      touch_text(call.at<const char* const*>(position)[index]);
  }

  /// Section 8.4.4.1 of the GL 4.6 specification.
  void touch_image(const StrictCall& call, std::uintptr_t pixels) {
    const bool packs = call.name == "ReadPixels" || (call.name.starts_with("Get") && call.mentions("PolygonStipple"));
    const bool is_bitmap = call.name == "Bitmap" || call.mentions("PolygonStipple");
    const bool is_upload = (call.mentions("Image") && !call.name.starts_with("Get")) || call.name == "DrawPixels";
    const bool has_buffer = arrays_.bound(packs ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER) != 0;
    const bool may_be_null = (is_upload && !call.mentions("Sub") && call.name != "DrawPixels") || call.name == "Bitmap";
    if (call.name.starts_with("Compressed") && (!has_buffer || list_ != 0) && pixels != 0)
      return touch(pixels, call.integer("imageSize"));
    if ((!packs && !is_bitmap && !is_upload) || has_buffer || (pixels == 0 && may_be_null)) return;
    if (call.name.starts_with("Clear") || call.name.starts_with("Bind")) return;
    const std::int64_t bits = is_bitmap ? 1 : 8 * pixel_size(call.integer("format"), call.integer("type"));
    const std::int64_t width = call.integer("width", 32);
    const std::int64_t height = call.integer("height", is_bitmap ? 32 : 1);
    const std::int64_t depth = call.integer("depth", 1);
    if (bits == 0 || width <= 0 || height <= 0 || depth <= 0) return;
    const auto store = [&](GLenum unpack) -> std::int64_t {
      return values_[packs ? unpack - GL_UNPACK_SWAP_BYTES + GL_PACK_SWAP_BYTES : unpack];
    };
    const std::int64_t alignment = store(GL_UNPACK_ALIGNMENT);
    const std::int64_t row = (bits * (store(GL_UNPACK_ROW_LENGTH) > 0 ? store(GL_UNPACK_ROW_LENGTH) : width) + 7) / 8;
    const std::int64_t rows_before = store(GL_UNPACK_SKIP_ROWS) + height * depth - 1;
    touch(pixels, saturated_product(rows_before, (row + alignment - 1) / alignment * alignment) +
                      (bits * (store(GL_UNPACK_SKIP_PIXELS) + width) + 7) / 8);
  }

  StrictArrays arrays_{*buffers};
  std::map<GLenum, GLint> values_ = {{GL_UNPACK_ALIGNMENT, 4}, {GL_PACK_ALIGNMENT, 4}, {GL_RENDER_MODE, GL_RENDER}};
  GLint list_ = 0;
  GLuint last_name_ = 1000;
  bool is_in_block_ = false;
};

class StrictSurface : public replay::NativeSurface {
 public:
  explicit StrictSurface(const fb::FormatT& format) : format_(format) { format_.accumulation = 0; }

  [[nodiscard]] fb::FormatT format() const override { return format_; }
  [[nodiscard]] GLenum only_color_buffer() const override { return GL_BACK; }
  void resize(unsigned /*width*/, unsigned /*height*/) override {}
  void swap() override {}

 private:
  fb::FormatT format_;
};

class StrictPlatform : public replay::Platform {
 public:
  StrictPlatform() {
    install_fake_driver().stand_in = [this](Command command, const Arguments& arguments) {
      return current_ ? current_->take({command, arguments}) : std::nullopt;
    };
  }

  std::unique_ptr<replay::NativeContext> create_context(const fb::ContextT& /*wanted*/,
                                                        replay::NativeContext* shared_with) override {
    const auto* partner = dynamic_cast<StrictContext*>(shared_with);
    return std::make_unique<StrictContext>(partner ? partner->buffers : std::make_shared<Buffers>());
  }
  std::unique_ptr<replay::NativeSurface> create_surface(const fb::SurfaceT& wanted) override {
    return std::make_unique<StrictSurface>(*wanted.format);
  }
  void make_current(replay::NativeContext* context, replay::NativeSurface* /*draw*/,
                    replay::NativeSurface* /*read*/) override {
    current_ = dynamic_cast<StrictContext*>(context);
  }

 private:
  StrictContext* current_ = nullptr;
};

}  // namespace

std::unique_ptr<replay::Platform> open_strict_platform() { return std::make_unique<StrictPlatform>(); }

}  // namespace glreel::test
