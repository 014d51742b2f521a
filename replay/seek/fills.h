// Tests a route's guess: fills images, and digests them later.
#pragma once

#include "driver/digests.h"
#include "replay/seek/image_flow.h"
#include "replay/stage.h"

namespace glreel::replay {

enum class Fill : bool { lowest, highest };

/// Both fail for an image with several samples, whose reading would hide some, and for one out of the context's reach.
bool fill_image(Stage& stage, const Bindings& bindings, const ImageName& image, Fill fill);
std::optional<driver::Digest> digest_image(Stage& stage, const Bindings& bindings, const ImageName& image);

}  // namespace glreel::replay
