#include "audit/fix/device_code.hpp"

#include "support/text.hpp"

namespace ulpine::audit {
namespace {

using source::Token;
using support::is_one_of;

/// The preprocessor has turned `__device__` into `__attribute__((device))`.
bool is_for_device_alone(const Token* name, const Token* start) {
  if (!name->is_word()) return false;
  bool is_for_device = false;
  for (const Token* at = name; at != start && !is_one_of(at->text(), {";", "{", "}"}); --at) {
    // A flag lets the host call a constexpr function of the device.
    if (is_one_of(at->text(), {"host", "constexpr"})) return false;
    is_for_device |= is_one_of(at->text(), {"device", "global"}) && at - start >= 3 &&
                     at[-3].text() == "__attribute__";
  }
  return is_for_device;
}

}  // namespace

DeviceCode::DeviceCode(const MarkedUnit& unit) {
  for (const source::Declaration& each : unit.syntax().declarations) {
    if (each.kind == source::Declaration::Kind::function &&
        !is_for_device_alone(each.name, unit.tokens().data())) {
      host_functions_.insert(each.name->text());
    }
  }
}

bool DeviceCode::holds(const source::Expression& expression) const {
  return expression.statement != nullptr && expression.statement->function != nullptr &&
         !host_functions_.contains(expression.statement->function->name->text());
}

}  // namespace ulpine::audit
