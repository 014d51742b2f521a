#include "inspector/ui/kit/painter.h"

#include <imgui_impl_opengl3.h>

#include "driver/digests.h"
#include "driver/gl_api.h"
#include "inspector/ui/kit/texture.h"
#include "inspector/ui/kit/theme.h"
#include "schema/json.h"

namespace glreel::ui {
namespace {

driver::Digest digest_of(const ImDrawData& data) {
  auto digest = std::bit_cast<driver::Digest>(data.DisplaySize);
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList& list = *data.CmdLists[index];
    digest = 31 * digest + driver::digest_of(std::as_bytes(std::span(list.VtxBuffer.Data, list.VtxBuffer.Size)));
  }
  return digest;
}

}  // namespace

Painter::Painter(const std::filesystem::path& transcript) {
  if (!transcript.empty()) {
    transcript_.emplace(transcript);
    screen().transcript.emplace();
  }
  ImGui::CreateContext();
  configure_context();
  ImGui_ImplOpenGL3_Init("#version 150");
}

Painter::~Painter() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Painter::set_scale(float scale) {
  if (std::exchange(scale_, scale) == scale) return;
  apply_theme(scale);
  renew_font_texture();
}

void Painter::lay_out(const std::function<void()>& content) {
  screen().sleep = Screen().sleep;
  screen().pane_under_mouse.reset();
  if (screen().transcript) screen().transcript->clear();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("glreel", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus);
  content();
  ImGui::End();
  ImGui::Render();
  if (has_waiting_input()) screen().wake_in(0);
  digest_ = digest_of(*ImGui::GetDrawData());
}

void Painter::draw(driver::Target target) {
  const ImVec4 background = ImColor(color::pane);
  gl::Viewport(0, 0, target.width, target.height);
  gl::ClearColor(background.x, background.y, background.z, 1);
  gl::Clear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  drawn_digest_ = digest_;
  screen().has_new_textures = false;
  const auto capture = std::exchange(screen().capture, std::nullopt);
  if (!capture) return;
  const glm::vec2 size(target.width, target.height);
  const glm::vec2 density = Point(ImGui::GetIO().DisplayFramebufferScale);
  const glm::ivec2 low = glm::clamp(capture->box.low * density, glm::vec2(0), size);
  const glm::ivec2 high = glm::clamp(capture->box.high * density, glm::vec2(0), size);
  save_picture(read(target.part(low.x, target.height - high.y, high.x - low.x, high.y - low.y)), capture->name);
}

void Painter::transcribe(const std::string& title, bool is_busy) {
  if (!screen().transcript) return;
  Json items = Json::array();
  for (const auto& [pane, text, box] : *screen().transcript)
    items.push_back(
        {pane, text, std::lround(box.low.x), std::lround(box.low.y), std::lround(box.high.x), std::lround(box.high.y)});
  std::string line = to_text({{"title", title}, {"busy", is_busy}, {"items", std::move(items)}});
  if (line == last_line_) return;
  const std::string ended = line + '\n';
  transcript_->append(std::as_bytes(std::span(ended)));
  // It is read while it grows, so it is there from its first line.
  if (last_line_.empty()) transcript_->commit();
  last_line_ = std::move(line);
}

}  // namespace glreel::ui
