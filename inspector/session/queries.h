// What the inspector can ask a worker process.
#pragma once

#include <atomic>
#include <variant>

#include "inspector/analysis/what_if/what_if.h"
#include "inspector/session/answers.h"

namespace glreel::session {

struct TraceQuery {
  using Answer = TraceInfo;

  bool operator==(const TraceQuery&) const = default;
  void serialize(auto& /*archive*/) {}
};

struct CiteQuery {
  using Answer = Citation;
  std::uint64_t call = 0;

  bool operator==(const CiteQuery&) const = default;
  void serialize(auto& archive) { archive(call); }
};

struct TreeQuery {
  using Answer = FrameTree;
  std::optional<std::uint64_t> frame;  // by default the first that draws

  bool operator==(const TreeQuery&) const = default;
  void serialize(auto& archive) { archive(frame); }
};

struct ViewQuery {
  using Answer = TargetView;
  std::uint64_t frame = 0;
  Moment moment;
  std::optional<std::size_t> target;  // among the tree's; by default the one that is painted on at that moment
  int color_buffer = 0;

  bool operator==(const ViewQuery&) const = default;
  void serialize(auto& archive) { archive(frame, moment, target, color_buffer); }
};

/// The changes of a what-if.
struct Changes {
  std::vector<std::string> settings;  // as for `replay --set`
  std::vector<analysis::UniformEdit> uniforms;
  std::map<GLuint, std::string> shader_sources;

  [[nodiscard]] std::size_t size() const { return settings.size() + uniforms.size() + shader_sources.size(); }
  bool operator==(const Changes&) const = default;
  void serialize(auto& archive) { archive(settings, uniforms, shader_sources); }
};

struct TrialQuery {
  using Answer = Trial;
  std::uint64_t frame = 0;
  std::size_t target = 0;
  Changes changes;

  bool operator==(const TrialQuery&) const = default;
  void serialize(auto& archive) { archive(frame, target, changes); }
};

struct CallsQuery {
  using Answer = CallTexts;
  std::vector<std::uint64_t> numbers;  // rising

  bool operator==(const CallsQuery&) const = default;
  void serialize(auto& archive) { archive(numbers); }
};

struct StateQuery {
  using Answer = StateSheet;
  std::uint64_t frame = 0;
  std::size_t draw = 0;

  bool operator==(const StateQuery&) const = default;
  void serialize(auto& archive) { archive(frame, draw); }
};

struct ResourceQuery {
  using Answer = ResourceSheet;
  std::uint64_t frame = 0;
  std::size_t draw = 0;

  bool operator==(const ResourceQuery&) const = default;
  void serialize(auto& archive) { archive(frame, draw); }
};

struct VertexQuery {
  using Answer = VertexTable;
  static constexpr std::uint32_t page_size = 256;
  std::uint64_t frame = 0;
  analysis::Step step;
  std::uint32_t first = 0;

  bool operator==(const VertexQuery&) const = default;
  void serialize(auto& archive) { archive(frame, step, first); }
};

struct PixelQuery {
  using Answer = PixelStories;
  std::uint64_t frame = 0;
  std::size_t target = 0;
  glm::ivec2 pixel{0};

  bool operator==(const PixelQuery&) const = default;
  void serialize(auto& archive) { archive(frame, target, pixel); }
};

struct SearchQuery {
  using Answer = Matches;
  std::uint64_t frame = 0;
  std::string text;  // in any case, in a call or its place

  bool operator==(const SearchQuery&) const = default;
  void serialize(auto& archive) { archive(frame, text); }
};

struct OverlayQuery {
  using Answer = illustration::Overlay;
  std::uint64_t frame = 0;
  std::size_t target = 0;
  illustration::OverlayKind kind = illustration::OverlayKind::none;
  analysis::Position position;

  bool operator==(const OverlayQuery&) const = default;
  void serialize(auto& archive) { archive(frame, target, kind, position); }
};

struct ModelQuery {
  using Answer = illustration::Model;
  std::uint64_t frame = 0;
  std::size_t target = 0;
  illustration::Space space = illustration::Space::eye;
  std::size_t draw = 0;  // for object space

  bool operator==(const ModelQuery&) const = default;
  void serialize(auto& archive) { archive(frame, target, space, draw); }
};

/// Of a draw, or of one of its primitives, whether or not it is hidden or culled.
template <bool is_of_primitive>
struct SilhouetteQuery {
  using Answer = Silhouette;
  std::uint64_t frame = 0;
  analysis::Step step;

  bool operator==(const SilhouetteQuery&) const = default;
  void serialize(auto& archive) { archive(frame, step); }
};

struct DiagnosisQuery {
  using Answer = Findings;
  std::optional<std::uint64_t> frame;  // by default a spread

  bool operator==(const DiagnosisQuery&) const = default;
  void serialize(auto& archive) { archive(frame); }
};

/// For playing: whole, with its depth.
struct StillQuery {
  using Answer = Still;
  std::uint64_t frame = 0;

  bool operator==(const StillQuery&) const = default;
  void serialize(auto& archive) { archive(frame); }
};

struct CountQuery {
  using Answer = CallCounts;
  std::uint64_t first_frame = 0;

  bool operator==(const CountQuery&) const = default;
  void serialize(auto& archive) { archive(first_frame); }
};

struct ThumbnailQuery {
  using Answer = Still;
  std::uint64_t frame = 0;
  int height = 0;

  bool operator==(const ThumbnailQuery&) const = default;
  void serialize(auto& archive) { archive(frame, height); }
};

/// The most urgent first.
using Query = std::variant<TraceQuery, CiteQuery, TreeQuery, ViewQuery, TrialQuery, StateQuery, VertexQuery, CallsQuery,
                           ResourceQuery, PixelQuery, SearchQuery, OverlayQuery, ModelQuery, SilhouetteQuery<true>,
                           SilhouetteQuery<false>, DiagnosisQuery, StillQuery, CountQuery, ThumbnailQuery>;

/// Whether its answer mostly comes within a few milliseconds.
inline bool is_quick(const Query& query) { return query.index() <= Query(CallsQuery()).index(); }

struct Failure {
  std::string message;
  bool is_damage = false;
  bool is_cancelled = false;

  void serialize(auto& archive) { archive(message, is_damage); }
};

struct Reply {
  std::variant<Failure, TraceInfo, Citation, FrameTree, TargetView, Trial, StateSheet, VertexTable, CallTexts,
               ResourceSheet, PixelStories, Matches, illustration::Overlay, illustration::Model, Silhouette, Findings,
               Still, CallCounts>
      answer;
  std::vector<std::string> warnings;  // all so far, on why pictures may differ from the program's

  void serialize(auto& archive) { archive(answer, warnings); }
};

/// In memory that both processes share, so that it outlasts a crash.
struct WorkerStatus {
  static constexpr std::uint64_t none = ~std::uint64_t{0};

  std::atomic<std::uint64_t> frame = none;  // that a seek has got to
  std::atomic<std::uint64_t> call = none;   // that the driver was handed last
};

}  // namespace glreel::session
