#include "inspector/analysis/mesh.h"

#include <fmt/format.h>

#include "inspector/analysis/vertex_input.h"
#include "schema/limits.h"

namespace glreel::analysis {
namespace {

std::optional<std::size_t> find_input(const std::vector<Input>& inputs, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    const auto found =
        std::ranges::find_if(inputs, [part](const Input& input) { return contains_in_any_case(input.name, part); });
    if (found != inputs.end()) return found - inputs.begin();
  }
  return std::nullopt;
}

void choose_inputs(Mesh& mesh) {
  mesh.color = find_input(mesh.inputs, {"col"});
  mesh.normal = find_input(mesh.inputs, {"norm"});
  mesh.texture_coordinates = find_input(mesh.inputs, {"texc", "tex_c", "uv"});
  mesh.position = find_input(mesh.inputs, {"gl_vertex", "pos"});
  for (std::size_t index = 0; index < mesh.inputs.size() && !mesh.position; ++index) {
    if (index != mesh.color && index != mesh.normal && index != mesh.texture_coordinates) mesh.position = index;
  }
}

/// Nothing if the camera's matrix may hold more than a projection.
std::optional<glm::dmat4> clip_to_eye(const std::optional<Camera>& camera) {
  const auto projection = camera ? camera->projection() : std::nullopt;
  if (!projection || glm::determinant(glm::dmat4(camera->matrix)) == 0 || camera->mode == GL_MODELVIEW)
    return std::nullopt;
  const auto is_named = [&](std::string_view part) {
    return contains_in_any_case(camera->uniform.uniform->name, part);
  };
  const bool is_product = camera->mode == GL_NONE && (projection->is_perspective ? projection->view.has_value()
                                                                                 : is_named("view") || is_named("mv"));
  return is_product ? std::nullopt : std::optional(glm::inverse(glm::dmat4(camera->matrix)));
}

void add_inputs(Walker& walker, const Draw& draw, Mesh& mesh) {
  const Geometry& geometry = draw.geometry;
  const std::size_t count = draw.summary.vertices;
  if (count * geometry.instances > limits::analysed_vertices || geometry.is_evaluated) return;
  mesh.inputs = inputs_in_use(walker);
  choose_inputs(mesh);
  const bool reads_arrays =
      draw.summary.function != Command::glBegin && !has_trait(draw.summary.function, trait::rectangle);
  for (GLsizei instance = 0; instance < geometry.instances && count > 0; ++instance) {
    for (const driver::VertexRun& run : geometry.runs) {
      for (std::uint32_t position = 0; position < run.count; ++position)
        mesh.vertices.push_back(
            {static_cast<std::uint32_t>(instance), reads_arrays ? std::optional(run.element(position)) : std::nullopt});
    }
    for (const Input& input : mesh.inputs) {
      std::vector<glm::vec4> values = read_vertex_input(walker.player(), draw, input.slot, instance);
      values.resize(count);
      for (std::size_t index = 0; index < count; ++index)
        mesh.vertices[instance * count + index].inputs.push_back(values[index]);
    }
  }
  for (Vertex& vertex : mesh.position ? std::span(mesh.vertices) : std::span<Vertex>())
    vertex.object = vertex.inputs[*mesh.position];
}

void add_spaces(Walker& walker, const Positions& positions, Mesh& mesh) {
  const auto to_eye = clip_to_eye(find_camera(walker, positions.clip));
  const bool is_fixed = positions.source == PositionSource::matrices;
  const glm::mat4 modelview = is_fixed ? read_matrix(GL_MODELVIEW_MATRIX) : glm::mat4(1);
  mesh.vertices.resize(positions.clip.size());
  for (std::size_t index = 0; index < positions.clip.size(); ++index) {
    Vertex& vertex = mesh.vertices[index];
    const glm::vec4 clip = *(vertex.clip = positions.clip[index]);
    if (is_fixed && vertex.object) {
      vertex.eye = modelview * *vertex.object;
    } else if (to_eye) {
      vertex.eye = *to_eye * glm::dvec4(clip);
      // Undoing a perspective takes w from the few digits in which clip z and w differ.
      if (std::abs(vertex.eye->w - 1) < 1e-2) vertex.eye->w = 1;
    }
    vertex.planes_beyond = positions.raster.planes_beyond(clip);
    if (clip.w == 0) continue;
    vertex.ndc = glm::vec3(clip) / clip.w;
    vertex.window = positions.raster.to_window(clip);
  }
}

MeshPrimitive describe(const Positions& positions, const Positions::Primitive& primitive) {
  const Polygon corners = positions.polygon(primitive);
  MeshPrimitive described{primitive, positions.raster.faces_front(corners), positions.raster.culls(corners)};
  for (const glm::dvec4 corner : corners) described.clipping_planes |= positions.raster.planes_beyond(corner);
  described.is_outside =
      described.clipping_planes != 0 && positions.raster.clipped(corners, described.clipping_planes).empty();
  return described;
}

std::string obj_elements(const Mesh& mesh, bool is_object) {
  std::string text;
  const auto out = std::back_inserter(text);
  const char* face_corner = mesh.normal ? (mesh.texture_coordinates ? " {0}/{0}/{0}" : " {0}//{0}")
                                        : (mesh.texture_coordinates ? " {0}/{0}" : " {0}");
  for (const MeshPrimitive& primitive : mesh.primitives) {
    if (is_object && primitive.instance > 0) break;
    const bool is_face = primitive.corners.size() > 2;
    text += is_face ? 'f' : (primitive.corners.size() == 2 ? 'l' : 'p');
    for (const std::uint32_t corner : primitive.corners)
      fmt::format_to(out, fmt::runtime(is_face ? face_corner : " {}"), corner + 1);
    text += '\n';
  }
  return text;
}

}  // namespace

Mesh read_mesh(Walker& walker, const Draw& draw) {
  Positions positions = read_positions(walker, draw);
  Mesh mesh{draw.summary, positions.source, positions.why_unknown};
  mesh.has_facts = positions.source != PositionSource::unknown;
  if (positions.follows_input() || !mesh.has_facts) add_inputs(walker, draw, mesh);
  if (mesh.has_facts) {
    add_spaces(walker, positions, mesh);
  } else if (!mesh.vertices.empty()) {
    positions = {.topology = draw.geometry.topology, .instances = static_cast<std::uint32_t>(draw.geometry.instances)};
    for (const driver::VertexRun& run : draw.geometry.runs) positions.run_sizes.push_back(run.count);
  }
  positions.for_each_primitive([&](const Positions::Primitive& primitive) {
    mesh.primitives.push_back(mesh.has_facts ? describe(positions, primitive) : MeshPrimitive{primitive});
  });
  return mesh;
}

Mesh mesh_at(OpenFrame& frame, std::size_t draw) {
  return frame.walk([draw](Walker& walker) { return read_mesh(walker, walker.walk_to(draw)); });
}

std::string to_obj(const Mesh& mesh) {
  const auto all_have = [&mesh](auto space) {
    return std::ranges::all_of(mesh.vertices, [=](const Vertex& vertex) { return (vertex.*space).has_value(); });
  };
  const bool is_object = all_have(&Vertex::object);
  const bool is_eye = !is_object && all_have(&Vertex::eye);
  std::string text = fmt::format("# {} space\n", is_object ? "object" : (is_eye ? "eye" : "normalised device"));
  const auto out = std::back_inserter(text);
  for (const Vertex& vertex : mesh.vertices) {
    if (is_object && vertex.instance > 0) break;
    const glm::vec4 at =
        is_object ? *vertex.object : (is_eye ? *vertex.eye : glm::vec4(vertex.ndc.value_or(glm::vec3(0)), 1));
    const glm::vec3 point = at.w != 0 ? glm::vec3(at) / at.w : glm::vec3(at);
    fmt::format_to(out, "v {} {} {}\n", point.x, point.y, point.z);
    if (const auto input = mesh.texture_coordinates)
      fmt::format_to(out, "vt {} {}\n", vertex.inputs[*input].x, vertex.inputs[*input].y);
    if (const auto input = mesh.normal)
      fmt::format_to(out, "vn {} {} {}\n", vertex.inputs[*input].x, vertex.inputs[*input].y, vertex.inputs[*input].z);
  }
  return text + obj_elements(mesh, is_object);
}

}  // namespace glreel::analysis
