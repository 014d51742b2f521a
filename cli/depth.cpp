#include "cli/reporting.h"
#include "inspector/analysis/depth_survey.h"

namespace glreel::cli {
namespace {

using namespace analysis;

Json rounded(double number) { return json_of_number(static_cast<float>(number)); }

double gap_at(const DepthSurvey& survey, double distance) {
  return survey.scale->gap_at(distance, DepthFormat::of(survey.pass.target));
}

void print_as_json(const DepthSurvey& survey, const DepthOptions& options) {
  Json histogram = Json::array();
  Json gaps = Json::array();
  for (const DepthBin& bin : survey.histogram) {
    histogram.push_back({{"from", rounded(bin.from)},
                         {"to", rounded(bin.to)},
                         {"pixels", bin.pixels},
                         {"resolved_gap", survey.scale ? rounded(gap_at(survey, bin.to)) : Json()}});
  }
  for (const double distance : options.distances)
    gaps.push_back({{"distance", distance}, {"resolved_gap", rounded(gap_at(survey, distance))}});
  print_json({{"frame", options.frame},
              {"draw", or_null(survey.draw)},
              {"target", json_of(survey.pass)},
              {"near", survey.scale ? rounded(survey.scale->near_plane) : Json()},
              {"far", survey.scale ? rounded(survey.scale->far_plane) : Json()},
              {"cleared_pixels", or_null(survey.cleared_pixels)},
              {"histogram", survey.cleared_pixels ? histogram : Json()},
              {"gaps", gaps}});
}

void print_as_text(const DepthSurvey& survey, const DepthOptions& options) {
  constexpr std::uint64_t longest_bar = 40;
  fmt::print("frame {}, {}: {}\n", options.frame,
             survey.draw ? fmt::format("after draw {}", *survey.draw) : "as presented", describe(survey.pass));
  if (survey.scale)
    fmt::print("near {}, far {}{}\n", brief(survey.scale->near_plane, 4), brief(survey.scale->far_plane, 4),
               survey.scale->is_reversed() ? ", reversed" : "");
  if (!survey.scale) fmt::print("near and far are not known, since no projection was found\n");
  fmt::print("{}\n\n", survey.cleared_pixels ? counted(*survey.cleared_pixels, "pixel") + " at the clear value"
                                             : "this driver does not hand over what the buffer holds");
  Table table;
  if (!survey.histogram.empty())
    table.add({survey.scale ? "distance" : "stored depth", "pixels", survey.scale ? "resolves" : "", ""});
  for (const DepthBin& bin : survey.histogram) {
    const std::uint64_t most = std::ranges::max(survey.histogram, {}, &DepthBin::pixels).pixels;
    table.add({fmt::format("{} to {}", brief(bin.from), brief(bin.to)), fmt::to_string(fmt::group_digits(bin.pixels)),
               survey.scale ? brief(gap_at(survey, bin.to), 2) : "",
               std::string((bin.pixels * longest_bar + most - 1) / most, '#')});
  }
  table.print();
  for (const double distance : options.distances)
    fmt::print("at {} the buffer resolves {}\n", brief(distance), brief(gap_at(survey, distance), 3));
}

}  // namespace

int run(const DepthOptions& options) {
  Question question(options);
  const DepthSurvey survey = survey_depth(question.frame, options.draw);
  if (!survey.scale && !options.distances.empty())
    throw Error("--at needs a projection, and none was found there; choose another draw with --draw");
  (options.is_json ? print_as_json : print_as_text)(survey, options);
  return question.finish();
}

}  // namespace glreel::cli
