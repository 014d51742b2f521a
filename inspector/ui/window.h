// A window with a GL context that is current, and its input.
#pragma once

#include "driver/target.h"
#include "inspector/ui/keys.h"

struct GLFWwindow;

namespace glreel::ui {

class Window {
 public:
  /// A size of 0 stands for one that suits the screen. Throws Error if there is no display.
  explicit Window(glm::ivec2 size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// From any thread, at any time.
  static void wake();

  /// For as long as Dear ImGui's context is there.
  void connect_input();
  static void disconnect_input();
  /// Handles events, for which it waits at most that long.
  static void wait(double seconds);
  /// Hands the input to Dear ImGui.
  void start_round();
  void present(const std::string& title);

  [[nodiscard]] bool is_closed() const;
  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] glm::ivec2 size() const;
  [[nodiscard]] driver::Target target() const;

  std::vector<KeyPress> keys;                    // that were not typed into a field
  std::optional<std::filesystem::path> dropped;  // a file
  bool is_exposed = true;                        // so that it has to be drawn again

 private:
  static Window& of(GLFWwindow* handle);
  void take_key(int key, int scancode, int action, int modifiers);

  GLFWwindow* handle_ = nullptr;
  float scale_ = 1;
  std::string title_;
  std::vector<int> pressed_;  // since the last round
  std::vector<int> held_;     // for the last round, although they were released
};

}  // namespace glreel::ui
