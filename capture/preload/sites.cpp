#include "capture/preload/sites.h"

#include <ranges>

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <unwind.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "capture/preload/record.h"
#include "capture/preload/settings.h"
#include "schema/limits.h"

namespace glreel::capture {
namespace {

using Slot = const void* const*;

constexpr std::size_t deepest = 64;

/// A return address in the program's own code that this thread has met.
struct KnownSite {
  const void* address = nullptr;
  Word site = 0;
};
using KnownSites = std::array<KnownSite, 1 << 11>;

/// Null until the thread's first site.
GLREEL_THREAD_LOCAL KnownSites* known_sites = nullptr;
constinit bool are_sites_wanted = false;

KnownSite& slot_for(KnownSites& sites, const void* address) {
  return sites[reinterpret_cast<std::uintptr_t>(address) / 4 % sites.size()];
}

/// Libraries that call GL on a program's behalf.
constexpr std::array<std::string_view, 11> helper_libraries = {"libGLU.",   "libglut.",     "libgle.",     "libepoxy.",
                                                               "libGLEW.",  "libftgl.",     "libSDL",      "libQt5Gui",
                                                               "libQt6Gui", "libQt5OpenGL", "libQt6OpenGL"};

struct Code {
  const link_map* module = nullptr;
  bool is_helper = false;
};

/// What all threads have learned.
struct Registry {
  std::mutex mutex;
  std::unordered_map<const void*, Code> code;
  std::map<std::pair<const void*, Word>, Word> sites;  // by address and caller
  std::map<std::string, std::string> paths;            // of modules, by the name that the loader has
};

/// Never destroyed, because programs call GL from exit handlers.
Registry*& registry() {
  static auto* registry = new Registry;
  return registry;
}

/// What one thread has learned. A function of a helper library has a frame of fixed size, unless it uses alloca. So
/// the next return address is found where it was last time, and is believed if it is one that was met before.
struct ThreadSites {
  KnownSites known;
  std::unordered_map<const void*, std::ptrdiff_t> helper_frames;  // the distance to the next slot, by return address
};

ThreadSites& thread_sites() {
  static const pthread_key_t key = [] {
    pthread_key_t created{};
    pthread_key_create(&created, [](void* sites) {
      known_sites = nullptr;
      delete static_cast<ThreadSites*>(sites);
    });
    return created;
  }();
  if (!known_sites) {
    auto* sites = new ThreadSites;
    pthread_setspecific(key, sites);
    known_sites = &sites->known;
  }
  return *static_cast<ThreadSites*>(pthread_getspecific(key));
}

/// The slots of the return addresses from `first` outwards.
std::vector<Slot> unwind(Slot first) {
  struct Walk {
    Slot first;
    std::vector<Slot> slots;
  } walk{first, {}};
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* argument) {
        auto& [first, slots] = *static_cast<Walk*>(argument);
        // This is the CFA of the frame below, which ends with the return address.
        const Slot slot = reinterpret_cast<Slot>(_Unwind_GetCFA(context)) - 1;
        const auto* address = reinterpret_cast<const void*>(_Unwind_GetIP(context));
        if (slot >= first && address && *slot == address) slots.push_back(slot);
        return slots.size() < deepest ? _URC_NO_REASON : _URC_NORMAL_STOP;
      },
      &walk);
  return walk.slots.empty() ? std::vector{first} : walk.slots;
}

Code code_at(const void* address) {
  Registry& known = *registry();
  std::unique_lock lock(known.mutex);
  if (const auto found = known.code.find(address); found != known.code.end()) return found->second;
  // Not under the lock: the loader holds its own while a library's constructor calls GL.
  lock.unlock();
  Code code;
  Dl_info info{};
  if (dladdr1(address, &info, reinterpret_cast<void**>(const_cast<link_map**>(&code.module)), RTLD_DL_LINKMAP)) {
    const std::string_view path = code.module->l_name;
    const std::string_view name = path.substr(path.rfind('/') + 1);
    code.is_helper = std::ranges::any_of(helper_libraries, [name](auto start) { return name.starts_with(start); });
  }
  lock.lock();
  return known.code[address] = code;
}

/// Under the registry's lock.
const std::string& path_of(const link_map& module) {
  const auto [entry, is_new] = registry()->paths.try_emplace(module.l_name);
  std::array<char, PATH_MAX> path;  // NOLINT(*-member-init)
  // The program itself has no name in the loader's list.
  if (is_new && realpath(*module.l_name ? module.l_name : "/proc/self/exe", path.data())) entry->second = path.data();
  return entry->second;
}

void describe_site(Word site, Word caller, const void* address, const link_map* module) {
  const char* path = module ? path_of(*module).c_str() : "";
  const spool::NewSite described{reinterpret_cast<std::uintptr_t>(address) - (module ? module->l_addr : 0), site,
                                 caller};
  send_message(spool::message::new_site, described, std::as_bytes(std::span(path, std::strlen(path) + 1)));
}

/// `caller` is a site, or no_site.
Word site_at(const void* address, Word caller) {
  const Code code = code_at(address);
  Registry& known = *registry();
  const std::lock_guard lock(known.mutex);
  if (const auto found = known.sites.find({address, caller}); found != known.sites.end()) return found->second;
  if (known.sites.size() >= limits::sites) return no_site;
  const auto site = static_cast<Word>(known.sites.size());
  describe_site(site, caller + 1, address, code.module);
  return known.sites[{address, caller}] = site;
}

Word site_with_stack(Slot slot) {
  const std::vector<Slot> slots = unwind(slot);
  Word site = no_site;
  for (const Slot outer : std::views::reverse(slots)) site = site_at(*outer, site);
  return site;
}

/// The innermost place that is not in a helper library.
Word own_site(Slot slot) {
  ThreadSites& thread = thread_sites();
  Slot outer = slot;
  for (auto frame = thread.helper_frames.find(*outer); frame != thread.helper_frames.end();) {
    outer += frame->second;
    if (const KnownSite& known = slot_for(thread.known, *outer); known.address == *outer && *outer) return known.site;
    frame = thread.helper_frames.find(*outer);
  }
  const std::vector<Slot> slots = code_at(*slot).is_helper ? unwind(slot) : std::vector{slot};
  std::size_t depth = 0;
  for (; depth + 1 < slots.size() && code_at(*slots[depth]).is_helper; ++depth) {
    // A large frame may be one of varying size, and the next guess could then lie beyond the stack.
    constexpr std::ptrdiff_t most_slots = 2048;
    const std::ptrdiff_t distance = slots[depth + 1] - slots[depth];
    if (distance > 0 && distance < most_slots) thread.helper_frames[*slots[depth]] = distance;
  }
  const void* address = *slots[depth];
  const Word site = site_at(address, no_site);
  slot_for(thread.known, address) = {address, site};
  return site;
}

/// A child that makes a context has a trace of its own, which knows none of these sites.
void forget_sites_in_child() {
  registry() = new Registry;
  if (known_sites) thread_sites() = {};
}

__attribute__((constructor)) void prepare_sites() {
  pthread_atfork(nullptr, nullptr, forget_sites_in_child);
  are_sites_wanted = settings().sites != Sites::none;
}

[[gnu::noinline]] Word find_site(Slot slot) {
  const KeepErrno keep_errno;
  return settings().sites == Sites::stacks ? site_with_stack(slot) : own_site(slot);
}

}  // namespace

Word start_call_at(Slot slot) {
  keep_order();
  const KnownSite* known = known_sites ? &slot_for(*known_sites, *slot) : nullptr;
  if (known && known->address == *slot) [[likely]]
    return known->site;
  return are_sites_wanted ? find_site(slot) : no_site;
}

}  // namespace glreel::capture
