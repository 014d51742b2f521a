// A draw whose source file has a name that a shell, printf or Dear ImGui would act on.
#include "tests/scenes/scene.h"

namespace scene {
namespace {

const Scene hostile_source("hostile_source", [](int /*frame*/) {
#line 1 "/nowhere/%s%n$(touch ran)##source.c"
  glRectf(0, 0, 1, 1);
});

}  // namespace
}  // namespace scene
