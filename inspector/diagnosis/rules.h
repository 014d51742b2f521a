// One rule for each kind, each in a file of kinds/. A rule adds what it suspects of one frame.
#pragma once

#include <fmt/format.h>

#include "inspector/diagnosis/suspicion.h"

namespace glreel::diagnosis {

void suspect_bad_projection(const Case& known, Suspicions& found);
void suspect_bad_matrix(const Case& known, Suspicions& found);
void suspect_matrix_stack(const Case& known, Suspicions& found);
void suspect_never_presented(const Case& known, Suspicions& found);
void suspect_gl_error(const Case& known, Suspicions& found);
void suspect_no_depth_buffer(const Case& known, Suspicions& found);
void suspect_depth_func_mismatch(const Case& known, Suspicions& found);
void suspect_depth_not_cleared(const Case& known, Suspicions& found);
void suspect_no_depth_test(const Case& known, Suspicions& found);
void suspect_depth_writes_off(const Case& known, Suspicions& found);
void suspect_depth_precision(const Case& known, Suspicions& found);
void suspect_culled_winding(const Case& known, Suspicions& found);
void suspect_bad_polygon(const Case& known, Suspicions& found);
void suspect_outside_view(const Case& known, Suspicions& found);
void suspect_transparent_order(const Case& known, Suspicions& found);
void suspect_z_fighting(const Case& known, Suspicions& found);
void suspect_color_range(const Case& known, Suspicions& found);
void suspect_aspect_mismatch(const Case& known, Suspicions& found);
void suspect_incomplete_primitive(const Case& known, Suspicions& found);
void suspect_bad_normals(const Case& known, Suspicions& found);

/// Runs them all, in the order of the kinds.
Suspicions suspect(const Case& known);

/// Drawing that no frame of the trace presents, since it comes after the last. The blamed call is its first draw.
std::optional<Suspicion> suspect_unpresented_end(const Trace& trace, bool has_presented_drawing);

}  // namespace glreel::diagnosis
