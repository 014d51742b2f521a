// Dear ImGui's context, and drawing its rounds into the GL context that is current.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "driver/readback.h"
#include "inspector/ui/kit/screen.h"
#include "schema/pending_file.h"

namespace glreel::ui {

class Painter {
 public:
  /// A line of JSON is added to `transcript`, if that is not empty, for each round that is shown.
  explicit Painter(const std::filesystem::path& transcript);
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  ~Painter();

  void set_scale(float scale);
  /// Runs `content` in a window of Dear ImGui's that fills the display. Nothing is drawn yet.
  void lay_out(const std::function<void()>& content);
  /// Whether the last round would look as the one that was drawn last does.
  [[nodiscard]] bool is_unchanged() const {
    return digest_ == drawn_digest_ && !screen().has_new_textures && !screen().capture;
  }
  /// Also saves what has been asked to be.
  void draw(driver::Target target);
  [[nodiscard]] driver::ColorImage read(const driver::Target& target) const {
    return driver::read_color(features_, target);
  }
  /// Once it is on the screen.
  void transcribe(const std::string& title, bool is_busy);

 private:
  driver::Features features_ = driver::query_features();
  float scale_ = 0;
  std::uint64_t digest_ = 0;
  std::uint64_t drawn_digest_ = 0;
  std::optional<PendingFile> transcript_;
  std::string last_line_;
};

}  // namespace glreel::ui
