// A draw's vertices in every space, a page at a time.
#include <fmt/ranges.h>

#include "inspector/report/wording.h"
#include "inspector/server/desk.h"
#include "schema/call_printer.h"

namespace glreel::server {
namespace {

using namespace analysis;
using session::VertexTable;

VertexTable::Row row_of(const Mesh& mesh, std::uint32_t number) {
  const Vertex& vertex = mesh.vertices.at(number);
  VertexTable::Row row{
      number, report::spaces_of(vertex), {}, fmt::format("{}", fmt::join(plane_names(vertex.planes_beyond), ", "))};
  for (std::size_t input = 0; input < vertex.inputs.size(); ++input) {
    if (input != mesh.position) row.cells.push_back(report::input_of(mesh, vertex, input));
  }
  return row;
}

void describe_primitive(const Mesh& mesh, const MeshPrimitive& primitive, VertexTable& table) {
  constexpr std::size_t most_corners = 8;
  for (const std::uint32_t corner :
       std::span(primitive.corners).first(std::min(most_corners, primitive.corners.size())))
    table.corners.push_back(row_of(mesh, corner));
  if (primitive.faces_front) table.fate = *primitive.faces_front ? "front face, " : "back face, ";
  if (mesh.has_facts) table.fate += report::fate_of(primitive);
}

}  // namespace

VertexTable answer(Desk& desk, const session::VertexQuery& query) {
  const Mesh& mesh = desk.mesh(query.step.draw);
  VertexTable table{{report::space_names.begin(), report::space_names.end()},
                    static_cast<std::uint32_t>(mesh.vertices.size())};
  table.remark = report::remark_on(mesh);
  for (std::size_t input = 0; input < mesh.inputs.size(); ++input) {
    if (input != mesh.position) table.columns.push_back(escaped(mesh.inputs[input].name));
  }
  for (std::uint32_t number = query.first;
       number < std::min(table.vertices, query.first + session::VertexQuery::page_size); ++number)
    table.page.push_back(row_of(mesh, number));
  if (mesh.source == PositionSource::last_stage || mesh.source == PositionSource::feedback) return table;
  for (const MeshPrimitive& primitive : mesh.primitives) {
    if (primitive.instance == 0 && primitive.number == query.step.primitive) describe_primitive(mesh, primitive, table);
    for (const std::uint32_t corner : primitive.corners) {
      if (corner - query.first < table.page.size() && !table.page[corner - query.first].primitive)
        table.page[corner - query.first].primitive = primitive.number;
    }
  }
  return table;
}

}  // namespace glreel::server
