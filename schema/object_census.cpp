#include "schema/object_census.h"

#include "schema/arguments.h"
#include "schema/descriptions.h"
#include "schema/families.h"

namespace glreel {
namespace {

bool is_named(Command command, std::string_view start) { return std::string_view(name_of(command)).starts_with(start); }

bool has_blob(Call call) {
  ArgumentReader reader(call);
  return std::ranges::any_of(info_of(call.command()).params,
                             [&](const ParamInfo& param) { return reader.skip(param).has_value(); });
}

}  // namespace

bool ObjectCensus::counts(Command command) {
  const Family family = family_of(command);
  if (family == Family::program_setup) return is_named(command, "glCreate") || is_named(command, "glDelete");
  return family == Family::create || family == Family::destroy || family == Family::new_list;
}

void ObjectCensus::add(Call call) {
  if (call.command() == Command::switchThread) {
    thread_ = first_word(call);
  } else if (call.command() == Command::makeCurrent) {
    contexts_[thread_] = first_word(call);
    if (contexts_[thread_] == 0) contexts_.erase(thread_);
  } else if (call.command() == Command::createContext) {
    const auto context = description_in<fb::ContextT>(call);
    share_groups_[context.id] = context.share_group;
  } else if (!is_event(call.command()) && !has_blob(call)) {
    add_command(call);
  }
}

Word ObjectCensus::owner_of(Namespace kind) {
  const Word context = contexts_[thread_];
  return is_shared(kind) ? share_groups_[context] : context;
}

void ObjectCensus::add_command(Call call) {
  const bool deletes = is_named(call.command(), "glDelete");
  const auto note = [&](Namespace kind, Word name) {
    Kind& known = kinds_[kind];
    if (deletes) known.alive.erase({owner_of(kind), name});
    if (!deletes && name != 0 && known.alive.emplace(owner_of(kind), name).second) ++known.made;
  };
  const Arguments arguments(call);
  if (call.command() == Command::glNewList) return note(Namespace::display_list, arguments[0]);
  if (call.command() != Command::glDeleteLists) return arguments.for_each_object(note);
  Names& lists = kinds_[Namespace::display_list].alive;
  const Word owner = owner_of(Namespace::display_list);
  const std::int64_t end = std::int64_t{arguments[0]} + static_cast<std::int32_t>(arguments[1]);
  for (auto list = lists.lower_bound({owner, arguments[0]});
       list != lists.end() && list->first == owner && list->second < end;) {
    list = lists.erase(list);
  }
}

std::vector<std::unique_ptr<fb::CensusT>> ObjectCensus::result() const {
  constexpr std::size_t most_examples = 8;
  std::vector<std::unique_ptr<fb::CensusT>> all;
  for (const auto& [kind, known] : kinds_) {
    if (known.made == 0) continue;
    fb::CensusT& census = *all.emplace_back(std::make_unique<fb::CensusT>());
    census.kind = name_of(kind);
    census.made = known.made;
    census.never_deleted = known.alive.size();
    for (auto object = known.alive.begin(); object != known.alive.end() && census.examples.size() < most_examples;) {
      census.examples.push_back(object++->second);
    }
  }
  return all;
}

}  // namespace glreel
