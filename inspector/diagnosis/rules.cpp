#include "inspector/diagnosis/rules.h"

namespace glreel::diagnosis {

Suspicions suspect(const Case& known) {
  Suspicions found;
  for (const auto rule :
       {suspect_bad_projection, suspect_bad_matrix,       suspect_matrix_stack,         suspect_never_presented,
        suspect_gl_error,       suspect_no_depth_buffer,  suspect_depth_func_mismatch,  suspect_depth_not_cleared,
        suspect_no_depth_test,  suspect_depth_writes_off, suspect_depth_precision,      suspect_culled_winding,
        suspect_bad_polygon,    suspect_outside_view,     suspect_transparent_order,    suspect_z_fighting,
        suspect_color_range,    suspect_aspect_mismatch,  suspect_incomplete_primitive, suspect_bad_normals})
    rule(known, found);
  return found;
}

}  // namespace glreel::diagnosis
