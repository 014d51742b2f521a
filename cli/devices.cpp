#include "replay/devices.h"

#include "cli/reporting.h"

namespace glreel::cli {

int run(const DevicesOptions& options) {
  Json listed = Json::array();
  Table table;
  for (const replay::Device& device : replay::list_devices()) {
    table.add({std::to_string(listed.size()), device.driver, device.renderer});
    listed.push_back({{"device", listed.size()}, {"renderer", device.renderer}, {"driver", device.driver}});
  }
  // That says what to install.
  if (listed.empty()) replay::open_first_device();
  options.is_json ? print_json({{"devices", listed}}) : table.print();
  return exit_status::done;
}

}  // namespace glreel::cli
