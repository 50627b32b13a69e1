// The targets for `ulpine nan`.

#include "cuda/formats/ptx.hpp"
#include "nan/nan.hpp"
#include "nan/report/formats.hpp"
#include "nan/rewrite/rewriter.hpp"
#include "support/text.hpp"
#include "target.hpp"

namespace ulpine::fuzz {

void rewrite_ptx(std::string_view text) {
  const std::string_view ptx = text.substr(0, text.find('\f'));
  const nan::Prelude prelude(text.substr(std::min(ptx.size() + 1, text.size())));
  model::Module module;
  formats::add_ptx_functions(ptx, module);
  const auto prelude_of = [&](const nan::Unit&) -> const nan::Prelude& { return prelude; };
  const nan::ModuleChecks checks =
      nan::rewrite({{std::string(ptx), module.ptx.size()}}, module, prelude_of, {}).checks;
  for (const nan::Check& check : checks.checks) {
    require(checks.functions.at(check.function).why_unchecked.empty(),
            "a function that is left as it is has no checks");
    require(check.inputs.size() <= nan::most_inputs, "a check fits its row");
  }
}

void read_nan_recording(std::string_view text) {
  // The input must not decide which of this machine's files are read.
  const std::string confined = support::replaced(std::string(text), "/", "_");
  const std::vector<std::string_view> parts = support::split(confined, '\f');
  saved("1.nan", parts.front());
  saved("2.nan", parts.back());
  const nan::Search search = nan::read_search(scratch_folder(), "");
  require(nan::search_text(search, true).ends_with("\n"), "a report ends with its verdict");
}

}  // namespace ulpine::fuzz
