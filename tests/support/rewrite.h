// Copies a trace with some calls changed, as if another driver or another program had made them.
#pragma once

#include <fcntl.h>

#include "schema/call_stream.h"
#include "schema/trace_writer.h"
#include "tests/support/calls.h"

namespace glreel::test {

/// `change` gets each call's words, the header first.
template <typename Change>
void rewrite(const std::filesystem::path& from, const std::filesystem::path& to, Change change) {
  const Trace trace(from);
  TraceWriter writer(File(to, O_WRONLY | O_CREAT), trace.header().program);
  for (CallStream stream(trace); const auto call = stream.next();) {
    Words words(call->words, call->words + call->size());
    change(call->command(), words);
    writer.copy({words.data(), call->blobs});
  }
  writer.finish();
}

}  // namespace glreel::test
