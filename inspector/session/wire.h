// Queries and replies between the inspector and its workers, which are the same program.
#pragma once

#include <memory>

#include "inspector/session/queries.h"

namespace glreel::session {

/// The descriptors that a worker starts with.
inline constexpr int socket_descriptor = 3;
inline constexpr int status_descriptor = 4;

/// Nothing happens if the other end has gone.
void send(int socket, const Query& query);
void send(int socket, const Reply& reply);
/// They wait, and give nothing once the other end has gone.
std::optional<Query> receive_query(int socket);
std::optional<Reply> receive_reply(int socket);

/// The one that lies in a memory file, until it is unmapped.
std::shared_ptr<WorkerStatus> map_status(int descriptor);

}  // namespace glreel::session
