// Drives the inspector's real window with xdotool. Its transcript says what text is where, and the X server what
// colours it has.
#pragma once

#include <glm/vec2.hpp>

#include "tests/support/scratch.h"

namespace glreel::test {

/// What waits throws after a while, with all that is shown.
class InspectorWindow : public Scratch {
 protected:
  struct Item {
    std::string text;
    glm::ivec2 low{0}, high{0};

    [[nodiscard]] glm::ivec2 at(double across, double down = 0.5) const {
      return low + glm::ivec2(glm::dvec2(high - low) * glm::dvec2(across, down));
    }
  };

  ~InspectorWindow() override;

  /// `environment` is like "A=1 B=2". The settings are kept in the test's folder.
  void open(const std::string& arguments, const std::string& environment = "");
  /// Returns the exit status.
  int quit();
  [[nodiscard]] int process() const { return process_; }
  [[nodiscard]] std::vector<int> workers() const;

  /// Waits for the first item of the pane whose text matches the whole pattern.
  Item see(const std::string& pane, const std::string& pattern);
  void see_no(const std::string& pane, const std::string& pattern);
  /// Waits for a title that ends so, and for all answers.
  void see_title(const std::string& ending);
  /// Waits for a pixel of the picture, which is `side` wide and high, to have that colour on the screen.
  void see_color(glm::ivec2 pixel, driver::Rgba color, int side = 128);
  void wait_until(const std::string& what, const std::function<bool()>& is_met);

  void keys(const std::string& names) const { must_run("xdotool key " + names); }
  void type(const std::string& text) const { must_run("xdotool type " + quoted(std::filesystem::path(text))); }
  void point(glm::ivec2 at) const;
  void click(glm::ivec2 at, int button = 1) const;
  void click(const std::string& pane, const std::string& pattern) { click(see(pane, pattern).at(0.5)); }
  void drag(glm::ivec2 from, glm::ivec2 to) const;
  /// As another program would.
  void drop(const std::filesystem::path& file) const;
  glm::ivec2 place_of(glm::ivec2 pixel, int side = 128);
  [[nodiscard]] driver::ColorImage screen() const;

 private:
  [[nodiscard]] Json shown() const;
  [[nodiscard]] std::optional<Item> find(const std::string& pane, const std::string& pattern) const;

  int process_ = 0;
  unsigned long window_ = 0;
};

}  // namespace glreel::test
