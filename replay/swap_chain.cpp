#include "replay/swap_chain.h"

#include "driver/errors.h"

namespace glreel::replay {
namespace {

/// Mesa's longest chain has five.
constexpr std::size_t most_buffers = 8;

bool have_same_size(const driver::Target& one, const driver::Target& other) {
  return one.width == other.width && one.height == other.height;
}

}  // namespace

SwapChain::Copy SwapChain::copy_for(const driver::Target& back) {
  if (copies_.size() == most_buffers) spares_.push_back(copies_.extract(copies_.begin()).mapped());
  Copy copy{{.color_buffer = GL_COLOR_ATTACHMENT0, .color_format = back.color_format}};
  if (spares_.empty()) {
    gl::GenFramebuffers(1, &copy.target.framebuffer);
    gl::GenRenderbuffers(1, &copy.renderbuffer);
    framebuffers_.reserve(copy.target.framebuffer);
    renderbuffers_.reserve(copy.renderbuffer);
  } else {
    copy = spares_.back();
    spares_.pop_back();
  }
  if (have_same_size(copy.target, back)) return copy;
  copy.target = copy.target.part(0, 0, back.width, back.height);
  driver::StateChanges changes;
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, copy.target.framebuffer);
  driver::attach_storage(copy.renderbuffer, GL_COLOR_ATTACHMENT0, copy.target, 0);
  return copy;
}

void SwapChain::keep(const driver::Target& back) {
  if (!picture_ || copies_.contains(*picture_)) return;
  const driver::ErrorWatch watch(features_);
  const Copy copy = copy_for(back);
  driver::copy_color(features_, back, copy.target);
  copies_.emplace(*picture_, copy);
}

bool SwapChain::start(const driver::Target& back, GLuint picture, GLuint age) {
  // A frame that is rewound meets its start again.
  if (picture_ == picture) return true;
  const bool is_in_place = age > 0 && picture_ == picture - age && !copies_.contains(*picture_);
  if (!is_in_place && has_several_buffers_) keep(back);
  picture_ = picture;
  if (is_in_place) return true;
  const driver::ErrorWatch watch(features_);
  // Frames that are repeated count from the start again.
  while (!copies_.empty() && copies_.rbegin()->first >= picture)
    spares_.push_back(copies_.extract(std::prev(copies_.end())).mapped());
  // As the new buffers of a swap chain come.
  if (age == 0) driver::fill_with_zeros(features_, back, false);
  const auto wanted = copies_.extract(picture - age);
  if (!wanted) return age == 0;
  if (have_same_size(wanted.mapped().target, back)) driver::copy_color(features_, wanted.mapped().target, back);
  spares_.push_back(wanted.mapped());
  return true;
}

std::optional<driver::Target> SwapChain::latest() const {
  const auto found = picture_ ? copies_.find(*picture_) : copies_.end();
  return found == copies_.end() ? std::nullopt : std::optional(found->second.target);
}

std::vector<driver::Target> SwapChain::earlier() const {
  std::vector<driver::Target> targets;
  for (const auto& [picture, copy] : copies_) {
    if (picture != picture_) targets.push_back(copy.target);
  }
  return targets;
}

}  // namespace glreel::replay
