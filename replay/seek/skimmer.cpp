#include "replay/seek/skimmer.h"

#include "replay/guard/list_nesting.h"
#include "schema/limits.h"

namespace glreel::replay {
namespace {

bool is_generic_vertex(Call call) {
  return family_of(call.command()) == Family::generic_attribute && first_word(call) == 0;
}

}  // namespace

Skimmer::OpenList* Skimmer::open_list() {
  const auto found = open_.empty() ? open_.end() : open_.find(bindings_.context().id);
  return found == open_.end() ? nullptr : &found->second;
}

void Skimmer::note_current_value(Call call, Origin origin) {
  if (!is_generic_vertex(call) || !(bindings_.context().is_in_block || open_list())) current_values_.note(call, origin);
}

void Skimmer::flush_current_values() {
  OpenList* open = open_list();
  current_values_.flush([&](Call call, Origin origin) {
    if (!open) return visitor_.on_effective(call, origin);
    open->gist.push_back({{}, origin.compiled});
    open->gist.back().stored.append(call);
  });
}

std::optional<Call> Skimmer::skim_frame(bool is_whole) {
  listed_calls_ = 0;
  while (true) {
    const OpenList* open = open_list();
    const auto call = stream_.next_unless(
        [&](Call call, std::uint64_t number) {
          const Family family = family_of(call.command());
          if (family > Family::material) return false;
          if (is_whole) visitor_.on_recorded(call, number);
          if (open) visitor_.on_compiled(call, number, open->list);
          if (sets_current_value(family)) note_current_value(call, {number, number});
          return true;
        },
        [this] { flush_current_values(); });
    if (!call || ends_frame(call->command())) {
      flush_current_values();
      return call;
    }
    if (is_whole) visitor_.on_recorded(*call, stream_.call_number() - 1);
    take(*call, stream_.call_number() - 1);
  }
}

void Skimmer::take(Call call, std::uint64_t number) {
  const Command command = call.command();
  const Arguments arguments(call);
  if (OpenList* open = open_list()) {
    if (command == Command::glEndList) return close_list(call, number);
    if (command == Command::clientArrays) return visitor_.on_compiled(call, number, open->list);
    if (!is_event(command) && !has_trait(command, trait::unlisted)) return compile(*open, call, number);
  } else if (command == Command::glNewList && arguments[0] != 0 && !bindings_.context().is_in_block &&
             (arguments[1] == GL_COMPILE || arguments[1] == GL_COMPILE_AND_EXECUTE)) {
    flush_current_values();
    const Object list = bindings_.object(Namespace::display_list, arguments[0]);
    visitor_.on_compiled(call, number, list);
    open_[bindings_.context().id] = {list, arguments[1] == GL_COMPILE_AND_EXECUTE, {}};
    return;
  } else if (family_of(command) == Family::call_lists) {
    return run_lists(lists_called_by(call, bindings_.context().list_base), number);
  }
  take_effective(call, {number, number});
  if (command != Command::glDeleteLists || bindings_.context().is_in_block) return;
  const Object first = bindings_.object(Namespace::display_list, arguments[0]);
  const std::int64_t end = std::int64_t{first.name} + arguments.integer("range");
  for (auto list = gists_.lower_bound(first);
       list != gists_.end() && list->first.owner == first.owner && list->first.name < end;) {
    list = gists_.erase(list);
  }
}

void Skimmer::compile(OpenList& open, Call call, std::uint64_t number) {
  visitor_.on_compiled(call, number, open.list);
  Gist& gist = open.gist;
  const auto family_from_end = [&gist](std::size_t distance) {
    return distance < gist.size() ? family_of(gist[gist.size() - 1 - distance].stored.front().command())
                                  : Family::other;
  };
  const Family family = family_of(call.command());
  if (family == family_from_end(0) && (family == Family::draw || family == Family::array_element)) return;
  if (family == Family::end && family_from_end(0) == Family::begin && family_from_end(1) == Family::end) {
    return gist.pop_back();
  }
  if (!is_among(family, Family::end, Family::draw)) flush_current_values();
  gist.push_back({{}, number});
  gist.back().stored.append(call);
}

void Skimmer::close_list(Call call, std::uint64_t number) {
  flush_current_values();
  OpenList open = std::move(open_.extract(bindings_.context().id).mapped());
  visitor_.on_compiled(call, number, open.list);
  gists_[open.list] = std::move(open.gist);
  if (open.runs_too) run_lists({open.list.name}, number);
}

void Skimmer::run_lists(std::vector<Word> names, std::uint64_t number) {
  struct Run {
    std::vector<Word> names;
    std::size_t names_done = 0;
    std::span<const ListedCall> rest;
  };
  std::vector<Run> runs;
  runs.push_back({std::move(names)});
  for (std::uint64_t lists_run = 0; !runs.empty();) {
    if (++listed_calls_ > limits::listed_calls) throw Damage("a frame's display lists run more calls than the limit");
    Run& run = runs.back();
    if (!run.rest.empty()) {
      const Call call = run.rest.front().stored.front();
      const Origin origin{number, run.rest.front().number};
      run.rest = run.rest.subspan(1);
      if (family_of(call.command()) != Family::call_lists) {
        take_effective(call, origin);
      } else if (runs.size() < limits::list_nesting) {
        runs.push_back({lists_called_by(call, bindings_.context().list_base)});
      }
    } else if (run.names_done < run.names.size()) {
      check_list_runs(++lists_run);
      const Object list = bindings_.object(Namespace::display_list, run.names[run.names_done++]);
      visitor_.on_list_run(list);
      if (const auto found = gists_.find(list); found != gists_.end()) run.rest = found->second;
    } else {
      runs.pop_back();
    }
  }
}

void Skimmer::take_effective(Call call, Origin origin) {
  const Family family = family_of(call.command());
  if (sets_current_value(family)) return note_current_value(call, origin);
  if (bindings_.context().is_in_block && !fits_in_block(family) && !is_event(call.command())) return;
  if (!is_among(family, Family::end, Family::draw) && call.command() != Command::clientArrays) flush_current_values();
  visitor_.on_effective(call, origin);
  bindings_.follow(call);
}

}  // namespace glreel::replay
