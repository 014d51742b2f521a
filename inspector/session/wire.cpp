#include "inspector/session/wire.h"

#include <sys/mman.h>
#include <sys/socket.h>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

namespace cereal {

using namespace glreel;

template <typename T, typename... Choices>
concept OneOf = (std::is_same_v<T, Choices> || ...);

/// Both ends have one layout, so these go as their bytes.
template <OneOf<glm::vec2, glm::ivec2, glm::dvec2, glm::vec3, glm::mat4, driver::Target, analysis::Step,
                analysis::Moment, analysis::CallSpan, analysis::DepthScale, analysis::DepthFormat>
              Plain>
void serialize(auto& archive, Plain& value) {
  archive(binary_data(&value, sizeof value));
}

template <typename Plain>
void in_bulk(auto& archive, std::vector<Plain>& values) {
  std::size_t size = values.size();
  archive(size);
  values.resize(size);
  archive(binary_data(values.data(), size * sizeof(Plain)));
}

template <typename Pixel>
void serialize(auto& archive, driver::Image<Pixel>& image) {
  archive(image.width, image.height);
  in_bulk(archive, image.pixels);
}

void serialize(auto& archive, analysis::View& view) {
  archive(view.target, view.color, view.depth, view.stencil, view.depth_clear_value, view.depth_scale,
          view.color_buffers, view.contours);
}

void serialize(auto& archive, analysis::FrameOutline& outline) { archive(outline.frame, outline.starts); }

void serialize(auto& archive, analysis::FrameCalls& calls) {
  archive(calls.numbers, calls.primitive_ends);
  in_bulk(archive, calls.commands);
  in_bulk(archive, calls.draws);
}

void serialize(auto& archive, analysis::UniformEdit& edit) { archive(edit.program, edit.name, edit.values, edit.draw); }

void serialize(auto& archive, illustration::Overlay::Key& key) { archive(key.color, key.label); }

void serialize(auto& archive, illustration::Overlay& overlay) {
  archive(overlay.image, overlay.keys, overlay.has_ramp, overlay.values, overlay.value_name);
}

void serialize(auto& archive, illustration::Model& model) {
  for (auto* vertices : {&model.triangles, &model.lines, &model.points}) in_bulk(archive, *vertices);
  archive(model.frustum, model.eye, model.near_label, model.far_label, model.centre, model.radius, model.remark);
}

}  // namespace cereal

namespace glreel::session {
namespace {

/// Moves all of the bytes, unless the other end goes.
template <typename Byte, typename Transfer>
std::streamsize transfer_all(Byte* bytes, std::streamsize size, Transfer transfer) {
  std::streamsize done = 0;
  while (done < size) {
    const ssize_t count = transfer(bytes + done, size - done);
    if (count == 0 || (count < 0 && errno != EINTR)) break;
    done += std::max<ssize_t>(count, 0);
  }
  return done;
}

/// Small pieces are gathered, and pictures go between the socket and their own memory.
class SocketBuffer : public std::streambuf {
 public:
  explicit SocketBuffer(int socket) : socket_(socket) {}

  void flush() {
    send_all(unsent_.data(), std::ssize(unsent_));
    unsent_.clear();
  }

 protected:
  std::streamsize xsputn(const char* bytes, std::streamsize size) override {
    if (size < piece_size) unsent_.append(bytes, size);
    if (size >= piece_size || std::ssize(unsent_) >= piece_size) flush();
    if (size >= piece_size) send_all(bytes, size);
    return size;
  }

  /// The next message is sent only once this one has been acted on, so reading ahead takes nothing of it.
  std::streamsize xsgetn(char* bytes, std::streamsize size) override {
    return transfer_all(bytes, size, [this](char* to, std::streamsize wanted) -> ssize_t {
      if (unread_.empty()) {
        if (wanted >= piece_size) return recv(socket_, to, wanted, 0);
        const ssize_t count = recv(socket_, piece_.data(), piece_.size(), 0);
        if (count <= 0) return count;
        unread_ = {piece_.data(), static_cast<std::size_t>(count)};
      }
      const std::size_t taken = unread_.copy(to, wanted);
      unread_.remove_prefix(taken);
      return static_cast<ssize_t>(taken);
    });
  }

 private:
  static constexpr std::streamsize piece_size = 1 << 15;

  void send_all(const char* bytes, std::streamsize size) const {
    transfer_all(bytes, size, [this](const char* from, std::streamsize count) {
      return ::send(socket_, from, count, MSG_NOSIGNAL);
    });
  }

  int socket_;
  std::string unsent_;
  std::array<char, piece_size> piece_{};
  std::string_view unread_;
};

template <typename Message>
void send_message(int socket, const Message& message) {
  SocketBuffer buffer(socket);
  std::ostream stream(&buffer);
  cereal::BinaryOutputArchive archive(stream);
  archive(message);
  buffer.flush();
}

template <typename Message>
std::optional<Message> receive_message(int socket) try {
  SocketBuffer buffer(socket);
  std::istream stream(&buffer);
  cereal::BinaryInputArchive archive(stream);
  Message message;
  archive(message);
  return message;
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace

void send(int socket, const Query& query) { send_message(socket, query); }
void send(int socket, const Reply& reply) { send_message(socket, reply); }
std::optional<Query> receive_query(int socket) { return receive_message<Query>(socket); }
std::optional<Reply> receive_reply(int socket) { return receive_message<Reply>(socket); }

std::shared_ptr<WorkerStatus> map_status(int descriptor) {
  void* memory = mmap(nullptr, sizeof(WorkerStatus), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  if (memory == MAP_FAILED)
    throw std::system_error(errno, std::generic_category(), "cannot share memory with a worker");
  return {static_cast<WorkerStatus*>(memory), [](WorkerStatus* status) { munmap(status, sizeof *status); }};
}

}  // namespace glreel::session
