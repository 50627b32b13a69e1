#include "source/preprocessor.hpp"

#include <algorithm>
#include <utility>

#include "source/builtins.hpp"
#include "source/syntax.hpp"

namespace ulpine::source {
namespace {

using Lexemes = std::span<const Lexeme>;

constexpr int deepest_nesting = 200;

bool starts_directive(const Lexeme& lexeme) { return lexeme.starts_line && lexeme.text == "#"; }

/// The logical line with which `code` starts.
Lexemes first_line(Lexemes code) {
  return {code.begin(), std::find_if(code.begin() + 1, code.end(),
                                     [](const Lexeme& lexeme) { return lexeme.starts_line; })};
}

std::string_view name_of(Lexemes directive) {
  return directive.size() > 1 ? directive[1].text : "";
}

struct Branch {
  Lexemes directive;
  Lexemes body;
};

/// Splits the conditional with which `code` starts, and moves `code` past its `#endif`.
std::vector<Branch> take_branches(Lexemes& code) {
  std::vector<Branch> branches;
  for (int nesting = 0; !code.empty();) {
    const Lexemes line = first_line(code);
    code = code.subspan(line.size());
    const std::string_view name = starts_directive(line[0]) ? name_of(line) : "";
    if (name.starts_with("if")) ++nesting;
    if (name == "endif" && --nesting == 0) break;
    if (nesting == 1 && (name.starts_with("if") || name.starts_with("el"))) {
      branches.push_back({line, code.first(0)});
    } else {
      branches.back().body = {branches.back().body.data(), code.data()};
    }
  }
  return branches;
}

class Preprocessor {
 public:
  Preprocessor(const Unit& unit, Preprocessed& result) : unit_(unit), result_(result) {}

  void add_file(const File& file, int depth) {
    if (result_.files.insert(&file).second) add_code(file.code(), depth);
  }

 private:
  void add_code(Lexemes code, int depth) {
    while (!code.empty() && depth < deepest_nesting) {
      if (!starts_directive(code[0])) {
        std::vector<Token> plain;
        for (; !code.empty() && !starts_directive(code[0]); code = code.subspan(1)) {
          plain.push_back({code.data(), code.data()});
        }
        result_.macros.expand(plain, result_.tokens);
      } else if (const Lexemes line = first_line(code); name_of(line).starts_with("if")) {
        add_code(choose(take_branches(code)), depth + 1);
      } else {
        code = code.subspan(line.size());
        if (line.size() > 2) obey(name_of(line), line.subspan(2), depth);
      }
    }
  }

  void obey(std::string_view directive, Lexemes rest, int depth) {
    // The system's definition of M_PI comes first, and is reported at its uses.
    if (directive == "define" && !rest[0].text.starts_with("M_PI")) result_.macros.define(rest);
    if (directive == "undef") result_.macros.undefine(rest[0].text);
    if (directive != "include") return;
    std::string name;
    for (const Lexeme& part : rest) name += part.text;
    if (name.size() < 2) return;
    name = name.substr(1, name.size() - 2);
    if (name == "ulpine/ulpine.hpp") result_.includes_ulpine = true;
    if (const File* header = unit_.find_header(name, *rest[0].file)) add_file(*header, depth + 1);
  }

  Lexemes choose(const std::vector<Branch>& branches) {
    for (const Branch& branch : branches) {
      if (has_machine_code(branch.body)) return branch.body;
    }
    for (const Branch& branch : branches) {
      if (holds(name_of(branch.directive), branch.directive.subspan(2))) return branch.body;
    }
    return {};
  }

  [[nodiscard]] bool has_machine_code(Lexemes body) const {
    const auto lines = unit_.lines_with_code.find(body.empty() ? nullptr : body[0].file);
    if (lines == unit_.lines_with_code.end()) return false;
    const auto next = lines->second.lower_bound(body.front().line);
    return next != lines->second.end() && *next <= body.back().line;
  }

  [[nodiscard]] bool is_defined(std::string_view name) const {
    return result_.macros.is_defined(name) || (name.starts_with("M_") && double_constant(name));
  }

  bool holds(std::string_view directive, Lexemes condition) {
    if (directive == "else" || condition.empty()) return true;
    if (directive.ends_with("def")) {
      return is_defined(condition[0].text) != directive.ends_with("ndef");
    }
    static constexpr Lexeme zero{.kind = Lexeme::Kind::number, .text = "0"};
    static constexpr Lexeme one{.kind = Lexeme::Kind::number, .text = "1"};
    std::vector<Token> written;
    bool is_asked_for = false;
    for (const Lexeme& lexeme : condition) {
      if (lexeme.text == "defined") {
        is_asked_for = true;
      } else if (lexeme.kind == Lexeme::Kind::word && std::exchange(is_asked_for, false)) {
        written.push_back({is_defined(lexeme.text) ? &one : &zero, &lexeme});
      } else {
        written.push_back({&lexeme, &lexeme});
      }
    }
    std::vector<Token> expanded;
    result_.macros.expand(written, expanded);
    for (Token& token : expanded) {
      if (token.is_word()) token.spelling = token.text() == "true" ? &one : &zero;
    }
    return evaluate(expanded).value_or(0) != 0;
  }

  const Unit& unit_;
  Preprocessed& result_;
};

}  // namespace

void preprocess(const Unit& unit, Preprocessed& result) {
  for (const char* definition :
       {"__CUDACC__", "__NVCC__", "__GNUC__", "__linux__", "__cplusplus=201703"}) {
    result.macros.define_from_flag(definition);
  }
  for (const std::string& definition : unit.definitions) result.macros.define_from_flag(definition);
  Preprocessor preprocessor(unit, result);
  for (const File* file : unit.files) preprocessor.add_file(*file, 0);
}

}  // namespace ulpine::source
