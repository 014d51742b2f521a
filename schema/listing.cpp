#include "schema/listing.h"

#include <fmt/compile.h>

#include "schema/call_lookup.h"
#include "schema/call_printer.h"
#include "schema/call_stream.h"

namespace glreel {
namespace {

class Listing {
 public:
  Listing(std::FILE* out, bool is_json, std::uint64_t calls)
      : out_(out), is_json_(is_json), number_width_(static_cast<int>(fmt::formatted_size("{}", calls))) {
    if (is_json_) put("{\"calls\": [");
    whole_size_ = text_.size();
  }

  void add(std::uint64_t number, std::uint64_t frame, Call call, const std::vector<Source>& stack) {
    is_json_ ? add_json(number, frame, call, stack) : add_text(number, frame, call, stack);
    whole_size_ = text_.size();
    frame_ = frame;
    if (whole_size_ >= 1 << 16) write();
  }

  void finish() {
    // Drops the start of a call that turned out to be malformed.
    text_.resize(whole_size_);
    if (is_json_) put("\n]}\n");
    write();
  }

  [[nodiscard]] bool has_failed() const { return has_failed_; }

 private:
  void put(std::string_view text) { text_.append(text); }

  void add_json(std::uint64_t number, std::uint64_t frame, Call call, const std::vector<Source>& stack) {
    fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}\n  {{\"call\": {}, \"frame\": {}, "), frame_ ? "," : "",
                   number, frame);
    print_call_as_json(text_, call);
    if (!stack.empty()) put(", \"stack\": " + to_text(json_of(stack)));
    put("}");
  }

  void add_text(std::uint64_t number, std::uint64_t frame, Call call, const std::vector<Source>& stack) {
    if (frame_ != frame) put(fmt::format("{}// frame {}\n", frame_ ? "\n" : "", frame));
    const fmt::format_int digits(number);
    const int margin =
        std::max(number_width_, static_cast<int>(digits.size())) + 2 + 2 * indentation_.level_for(call.command());
    const std::size_t start = text_.size();
    text_.resize(start + margin);
    std::fill_n(&text_[start], margin, ' ');
    std::copy_n(digits.data(), digits.size(),
                &text_[start + std::max(number_width_ - static_cast<int>(digits.size()), 0)]);
    print_call(text_, call, margin);
    for (const Source& source : stack) put((&source == stack.data() ? "  // " : " < ") + source.brief());
    put("\n");
  }

  void write() {
    has_failed_ = std::fwrite(text_.data(), 1, text_.size(), out_) != text_.size();
    text_.clear();
    whole_size_ = 0;
  }

  std::FILE* out_;
  bool is_json_;
  int number_width_;
  fmt::memory_buffer text_;
  std::size_t whole_size_ = 0;
  std::optional<std::uint64_t> frame_;
  Indentation indentation_;
  bool has_failed_ = false;
};

}  // namespace

void print_listing(std::FILE* out, const Trace& trace, std::optional<FrameRange> frames, ListingStyle style) {
  SiteCursor sites;
  Listing listing(out, style.is_json, trace.index().calls);
  std::uint64_t frame = frames ? frames->first : 0;
  try {
    CallStream stream(trace, frame);
    while ((!frames || frame <= frames->last) && !listing.has_failed()) {
      const auto call = stream.next();
      if (!call) break;
      const std::uint64_t number = stream.call_number() - 1;
      listing.add(number, frame, *call,
                  style.has_sources ? sources_of(trace.index(), sites.site_of(*stream.chunk(), number))
                                    : std::vector<Source>());
      frame = stream.frame();
    }
  } catch (const Damage& damage) {
    listing.finish();
    throw trace.damage_in(frame, damage.what());
  }
  listing.finish();
}

}  // namespace glreel
