#include "schema/listing.h"

#include "schema/call_lookup.h"
#include "schema/call_printer.h"
#include "schema/call_stream.h"
#include "schema/read_ahead.h"
#include "schema/text_buffer.h"

namespace glreel {
namespace {

/// Enough work to be worth a thread, and little enough for its text to stay in the cache.
constexpr std::size_t passage_words = 1 << 16;
/// In JSON a short call can stand for a whole array, so the text of a passage has no bound of its own.
constexpr std::size_t most_text_bytes = 4 << 20;

/// Where a listing stands, between two calls.
struct Place {
  std::uint64_t call = 0;
  std::uint64_t frame = 0;
  std::optional<std::uint64_t> last_frame;  // of the call before, if one was listed
  Indentation indentation;

  /// Returns the level of that call.
  int pass(Command command) {
    ++call;
    last_frame = frame;
    if (ends_frame(command)) ++frame;
    return indentation.level_for(command);
  }
};

/// Some calls of one chunk, which any thread can print.
class Passage {
 public:
  Passage(const fb::IndexT& index, ListingStyle style, std::shared_ptr<const Chunk> chunk, Calls calls, Place place)
      : index_(index), style_(style), chunk_(std::move(chunk)), rest_(calls), place_(place) {}

  /// Replaces the text with that of the next calls.
  void print_some() {
    text_.clear();
    text_.reserve(std::min(rest_.words.size() * 16, most_text_bytes));
    while (!rest_.empty() && text_.size() < most_text_bytes) {
      const std::size_t whole_size = text_.size();
      const Place before = place_;
      const Call call = rest_.take_first();
      const int level = place_.pass(call.command());
      try {
        style_.is_json ? add_json(call, before) : add_text(call, before, level);
      } catch (const Damage& damage) {
        text_.resize(whole_size);
        damage_ = damage.what();
        place_ = before;
        rest_ = {};
      }
    }
  }

  [[nodiscard]] const fmt::memory_buffer& text() const { return text_; }
  [[nodiscard]] bool is_done() const { return rest_.empty(); }
  [[nodiscard]] std::uint64_t frame() const { return place_.frame; }
  /// Of the call at which it stopped.
  [[nodiscard]] const std::optional<std::string>& damage() const { return damage_; }

 private:
  std::vector<Source> stack_of(std::uint64_t call) { return sources_of(index_, sites_.site_of(*chunk_, call)); }

  void add_json(Call call, const Place& place) {
    if (place.last_frame) append(text_, ",");
    append(text_, "\n  {\"call\": ");
    add_number(place.call);
    append(text_, ", \"frame\": ");
    add_number(place.frame);
    append(text_, ", ");
    print_call_as_json(text_, call);
    if (style_.has_sources) {
      if (const auto stack = stack_of(place.call); !stack.empty())
        append(text_, ", \"stack\": " + to_text(json_of(stack)));
    }
    append(text_, "}");
  }

  void add_number(std::uint64_t number) {
    const fmt::format_int digits(number);
    append(text_, {digits.data(), digits.size()});
  }

  void add_text(Call call, const Place& place, int level) {
    if (place.last_frame != place.frame)
      append(text_, fmt::format("{}// frame {}\n", place.last_frame ? "\n" : "", place.frame));
    const fmt::format_int digits(place.call);
    const std::size_t width = std::max(number_width_, digits.size());
    const std::size_t margin = width + 2 + 2 * static_cast<std::size_t>(level);
    const std::size_t start = text_.size();
    text_.resize(start + margin);
    std::fill_n(&text_[start], margin, ' ');
    std::copy_n(digits.data(), digits.size(), &text_[start + width - digits.size()]);
    print_call(text_, call, static_cast<int>(margin));
    if (style_.has_sources) {
      const auto stack = stack_of(place.call);
      for (const Source& source : stack) append(text_, (&source == stack.data() ? "  // " : " < ") + source.brief());
    }
    append(text_, "\n");
  }

  const fb::IndexT& index_;
  ListingStyle style_;
  std::size_t number_width_ = fmt::format_int(index_.calls).size();
  std::shared_ptr<const Chunk> chunk_;
  Calls rest_;
  Place place_;
  SiteCursor sites_;
  fmt::memory_buffer text_;
  std::optional<std::string> damage_;
};

/// Cuts the calls into passages, has other threads print them, and writes their texts in order.
class Listing {
 public:
  Listing(std::FILE* out, const Trace& trace, ListingStyle style) : out_(out), trace_(trace), style_(style) {}

  /// Returns the damage that ended it.
  std::optional<Damage> print(FrameRange frames) {
    if (style_.is_json) write("{\"calls\": [");
    std::optional<Damage> unreadable;
    Place place{.frame = frames.first};
    try {
      for (CallStream stream(trace_, frames.first); goes_on() && start_passage(stream, frames.last, place);)
        write_until_at_most(tasks_ahead());
    } catch (const Damage& damage) {
      unreadable = trace_.damage_in(place.frame, damage.what());
    }
    write_until_at_most(0);
    if (style_.is_json) write("\n]}\n");
    return malformed_ ? malformed_ : unreadable;
  }

 private:
  [[nodiscard]] bool goes_on() const { return !has_failed_ && !malformed_; }

  bool start_passage(CallStream& stream, std::uint64_t last_frame, Place& place) {
    const auto first = place.frame <= last_frame ? stream.next() : std::nullopt;
    if (!first) return false;
    place.call = stream.call_number() - 1;
    const Place start = place;
    const std::span<const Word> rest(first->words, std::to_address(stream.chunk()->words.end()));
    place.pass(first->command());
    std::size_t size = first->size();
    while (size < std::min(rest.size(), passage_words) && place.frame <= last_frame) {
      const Call call = *stream.next();
      place.pass(call.command());
      size += call.size();
    }
    auto passage =
        std::make_unique<Passage>(trace_.index(), style_, stream.chunk(), Calls{rest.first(size), first->blobs}, start);
    printing_.push_back(std::async(std::launch::async, [passage = std::move(passage)]() mutable {
      passage->print_some();
      return std::move(passage);
    }));
    return true;
  }

  void write_until_at_most(std::size_t count) {
    for (; printing_.size() > count && goes_on(); printing_.pop_front()) {
      const auto passage = printing_.front().get();
      for (;; passage->print_some()) {
        write({passage->text().data(), passage->text().size()});
        if (passage->is_done() || has_failed_) break;
      }
      if (passage->damage()) malformed_ = trace_.damage_in(passage->frame(), *passage->damage());
    }
  }

  void write(std::string_view text) { has_failed_ |= std::fwrite(text.data(), 1, text.size(), out_) != text.size(); }

  std::FILE* out_;
  const Trace& trace_;
  ListingStyle style_;
  std::deque<std::future<std::unique_ptr<Passage>>> printing_;
  bool has_failed_ = false;
  std::optional<Damage> malformed_;
};

}  // namespace

void print_listing(std::FILE* out, const Trace& trace, std::optional<FrameRange> frames, ListingStyle style) {
  if (const auto damage = Listing(out, trace, style).print(frames.value_or(FrameRange{0, ~std::uint64_t{0}})))
    throw Damage(*damage);
}

}  // namespace glreel
