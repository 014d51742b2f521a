// Which call last set each piece of state, and which calls that one built on.
#pragma once

#include <memory>
#include <set>

#include "replay/seek/state_effects.h"

namespace glreel::replay {

/// The calls that made one level of a matrix stack, in order, from the one that loaded or pushed it.
struct MatrixHistory {
  std::vector<Origin> calls;
  bool is_cut = false;  // there were many more before them
};

/// Its memory grows with the state, not with the calls.
class StateLog {
 public:
  /// Is told, by their tickets, the calls without which the state would not be as it is at a keep_all().
  using Keep = std::function<void(std::uint64_t ticket)>;

  explicit StateLog(Keep keep = {}) : keep_(std::move(keep)) {}

  /// For each event, and each call that GL executes without an error.
  void take(Call call, Origin origin, std::uint64_t ticket = 0);
  void keep_all();

  [[nodiscard]] const Bindings& bindings() const { return bindings_; }
  [[nodiscard]] std::optional<Origin> setter_of(const StateKey& key) const;
  /// The latest call that set any of the object's keys with that pname.
  [[nodiscard]] std::optional<Origin> latest_setter_of(Object object, GLenum pname) const;
  /// The top level first.
  [[nodiscard]] std::vector<MatrixHistory> matrix_history(const StateKey& matrix) const;

 private:
  struct Node;
  using NodeRef = std::shared_ptr<Node>;

  struct Node {
    Origin origin;
    std::uint64_t ticket = 0;
    std::vector<NodeRef> inputs;
    NodeRef multiplied;  // for a matrix, what it was before, if that still counts
    NodeRef pop;         // for a push, once it has been popped
    int depth = 0;       // of the chain of inputs
    bool is_kept = false;
    bool is_push = false;
    bool is_cut = false;
  };

  /// What a push has saved. For attributes that is only what has changed since.
  struct Level {
    NodeRef push;
    AttributeGroups groups = 0;
    std::map<StateKey, NodeRef> saved;
  };

  [[nodiscard]] NodeRef find(const StateKey& key) const;
  void add_input(Node& node, NodeRef input);
  void set(const StateKey& key, const NodeRef& node);
  void place(const StateKey& key, NodeRef node);
  void take_matrix(Family family, const StateKey& matrix, const NodeRef& node);
  void take_attribute_stack(Call call, const NodeRef& node);
  void pop(std::vector<Level>& levels, const NodeRef& node);
  void forget(Object object, std::optional<GLenum> only = std::nullopt);
  void keep(const NodeRef& node);
  [[nodiscard]] StateKey attribute_stack(bool is_client) const;

  Keep keep_;
  Bindings bindings_;
  std::map<StateKey, NodeRef> setters_;
  std::map<StateKey, std::vector<Level>> stacks_;
  std::set<StateKey> unkept_;
};

}  // namespace glreel::replay
