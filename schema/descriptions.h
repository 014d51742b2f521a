// The tables that the events createContext and createSurface carry.
#pragma once

#include <string>

#include "schema/call.h"
#include "schema/error.h"
#include "schema/trace_generated.h"

namespace glreel {

template <typename Description>
Description unpack_description(Bytes bytes) {
  // A payload is aligned to words only, which is all that these tables need.
  flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  if (!verifier.VerifyBuffer<typename Description::TableType>(nullptr)) throw Damage("a description is malformed");
  Description description;
  flatbuffers::GetRoot<typename Description::TableType>(bytes.data())->UnPackTo(&description);
  return description;
}

template <typename Description>
Description description_in(Call event) {
  ArgumentReader reader(event);
  reader.value<Word>();
  return unpack_description<Description>(reader.payload().bytes);
}

std::string to_string(const fb::FormatT& format);
std::string to_string(const fb::ContextT& context);
std::string to_string(const fb::SurfaceT& surface);

}  // namespace glreel
