// JSON, as all of glreel writes it.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

namespace glreel {

using Json = nlohmann::ordered_json;

/// In ASCII, whatever bytes a trace has put into its strings.
inline std::string to_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace glreel
