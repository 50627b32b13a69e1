#pragma once

namespace ulpine::cli {

enum class ExitStatus { clean = 0, findings = 1, failed = 2 };

}  // namespace ulpine::cli
