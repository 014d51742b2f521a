#include <fmt/ranges.h>

#include "cli/reporting.h"
#include "inspector/analysis/mesh.h"
#include "schema/pending_file.h"

namespace glreel::cli {
namespace {

using namespace analysis;

constexpr std::array source_names = {"unknown", "matrices", "vertex_shader", "last_stage", "feedback"};

template <typename Vector>
Json json_or_null(const std::optional<Vector>& vector) {
  return vector ? json_of(*vector) : Json();
}

std::optional<glm::vec4> input_of(const Vertex& vertex, std::optional<std::size_t> input) {
  return input ? std::optional(vertex.inputs[*input]) : std::nullopt;
}

Json json_of_vertex(const Mesh& mesh, const Vertex& vertex) {
  const auto normal = input_of(vertex, mesh.normal);
  Json entry = {{"instance", vertex.instance},
                {"element", or_null(vertex.element)},
                {"object", json_or_null(vertex.object)},
                {"eye", json_or_null(vertex.eye)},
                {"clip", json_or_null(vertex.clip)},
                {"ndc", json_or_null(vertex.ndc)},
                {"window", json_or_null(vertex.window)},
                {"color", json_or_null(input_of(vertex, mesh.color))},
                {"normal", normal ? json_of(glm::vec3(*normal)) : Json()},
                {"texture_coordinates", json_or_null(input_of(vertex, mesh.texture_coordinates))},
                {"outside", plane_names(vertex.planes_beyond)}};
  for (std::size_t input = 0; input < vertex.inputs.size(); ++input) {
    if (mesh.source != PositionSource::matrices || mesh.inputs[input].slot > ArraySlot::first_texture)
      entry["attributes"][mesh.inputs[input].name] = json_of(vertex.inputs[input]);
  }
  return entry;
}

Json json_of_primitive(const Mesh& mesh, const MeshPrimitive& primitive) {
  return {{"primitive", primitive.number},
          {"instance", primitive.instance},
          {"vertices", primitive.corners},
          {"facing", primitive.faces_front ? Json(*primitive.faces_front ? "front" : "back") : Json()},
          {"culled", mesh.has_facts ? Json(primitive.is_culled) : Json()},
          {"clipped", mesh.has_facts
                          ? Json(primitive.is_outside ? "wholly" : (primitive.clipping_planes != 0 ? "partly" : "no"))
                          : Json()},
          {"planes", plane_names(primitive.clipping_planes)}};
}

/// One element a line, so that a large mesh never stands in memory as JSON.
template <typename Element, typename Describe>
void print_list(const char* name, const Mesh& mesh, const std::vector<Element>& elements, Describe describe) {
  fmt::print(",\n\"{}\": [", name);
  for (const Element& element : elements)
    fmt::print("{}\n  {}", &element == elements.data() ? "" : ",", to_text(describe(mesh, element)));
  fmt::print("\n]");
}

void print_as_json(const Mesh& mesh, const VerticesOptions& options, const Citations& citations) {
  Json report = {{"frame", options.frame}};
  report.update(json_of(mesh.summary, options.draw, citations));
  report.erase("vertices");
  report.erase("primitives");
  report.update({{"positions_from", source_names.at(static_cast<std::size_t>(mesh.source))},
                 {"unknown_because", mesh.has_facts ? Json() : Json(mesh.why_unknown)}});
  const std::string start = to_text(report);
  fmt::print("{}", start.substr(0, start.size() - 1));
  print_list("vertices", mesh, mesh.vertices, json_of_vertex);
  print_list("primitives", mesh, mesh.primitives, json_of_primitive);
  fmt::print("}}\n");
}

void print_vertices(const Mesh& mesh) {
  std::vector<std::string> heads = {"vertex"};
  heads.insert(heads.end(), report::space_names.begin(), report::space_names.end());
  std::vector<std::size_t> varying;
  for (std::size_t input = 0; input < mesh.inputs.size() && !mesh.vertices.empty(); ++input) {
    if (input == mesh.position) continue;
    const glm::vec4 first = mesh.vertices[0].inputs[input];
    if (std::ranges::all_of(mesh.vertices, [&](const Vertex& vertex) { return vertex.inputs[input] == first; })) {
      fmt::print("{} is {} throughout\n", escaped(mesh.inputs[input].name),
                 input == mesh.normal ? brief(glm::vec3(first), 4) : brief(first, 4));
    } else {
      varying.push_back(input);
      heads.push_back(escaped(mesh.inputs[input].name));
    }
  }
  Table table;
  table.add(heads);
  for (const Vertex& vertex : mesh.vertices) {
    std::vector<std::string> cells = report::spaces_of(vertex);
    cells.insert(cells.begin(), fmt::to_string(&vertex - mesh.vertices.data()));
    for (const std::size_t input : varying) cells.push_back(report::input_of(mesh, vertex, input));
    table.add(std::move(cells));
  }
  fmt::print("\n");
  table.print();
}

void print_as_text(const Mesh& mesh, const VerticesOptions& options, const Citations& citations) {
  fmt::print("frame {}, draw {}: {} ({})\n", options.frame, options.draw, describe(mesh.summary),
             citations.place(mesh.summary.origin));
  if (const std::string remark = report::remark_on(mesh); !remark.empty()) fmt::print("{}\n", remark);
  print_vertices(mesh);
  Table table;
  table.add({"primitive", "vertices", "facing", ""});
  for (const MeshPrimitive& primitive : mesh.primitives) {
    table.add({mesh.summary.instances > 1 ? fmt::format("{} of instance {}", primitive.number, primitive.instance)
                                          : fmt::to_string(primitive.number),
               fmt::format("{}", fmt::join(primitive.corners, " ")),
               primitive.faces_front ? (*primitive.faces_front ? "front" : "back") : "",
               mesh.has_facts ? report::fate_of(primitive) : ""});
  }
  fmt::print("\n");
  table.print();
}

}  // namespace

int run(const VerticesOptions& options) {
  Question question(options);
  const Mesh mesh = mesh_at(question.frame, options.draw);
  if (!options.obj.empty()) write_whole_file(options.obj, std::as_bytes(std::span<const char>(to_obj(mesh))));
  const Origin origin = mesh.summary.origin;
  (options.is_json ? print_as_json : print_as_text)(
      mesh, options, Citations(question.trace, options.frame, {origin.call, origin.compiled}));
  return question.finish();
}

}  // namespace glreel::cli
