#include "cuda/formats/cubin.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "cuda/formats/elf.hpp"
#include "cuda/formats/line_table.hpp"
#include "cuda/formats/ptx.hpp"
#include "cuda/formats/resources.hpp"
#include "cuda/formats/sass.hpp"
#include "support/byte_reader.hpp"

namespace ulpine::formats {
namespace {

using model::none;
using support::damaged;

constexpr std::uint64_t word_size = sizeof(SassWord);

/// A subroutine inside a kernel's section is named `$KERNEL$NAME`.
std::string_view plain_symbol(std::string_view name) {
  return name.starts_with('$') ? name.substr(name.rfind('$') + 1) : name;
}

class CubinReader {
 public:
  explicit CubinReader(std::string_view bytes) : elf_(bytes) {}

  model::Module read(std::string_view ptx) {
    if (elf_.sections().empty()) throw damaged("the cubin has no sections");
    module_.architecture = architecture_of(elf_);
    module_.is_relocatable = elf_.header().e_type == ET_REL;
    if (!module_.architecture.is_decodable()) return std::move(module_);

    symbols_ = elf_.symbols();
    relocations_ = elf_.relocations(symbols_);
    find_functions();
    for (auto start = starts_.begin(); start != starts_.end(); ++start) decode(start);
    if (elf_.section(".debug_line") != nullptr) {
      add_source_lines();
      add_ptx(ptx);
    }
    return std::move(module_);
  }

 private:
  /// A section's index and an offset into it.
  using Address = std::pair<std::uint32_t, std::uint64_t>;
  using Starts = std::map<Address, std::uint32_t>;

  void find_functions() {
    std::map<Address, std::uint32_t> symbol_at;
    for (std::uint32_t index = 0; index < symbols_.size(); ++index) {
      const Elf64_Sym& entry = symbols_[index].entry;
      if (ELF64_ST_TYPE(entry.st_info) != STT_FUNC || entry.st_shndx == SHN_UNDEF) continue;
      if (entry.st_shndx >= elf_.sections().size()) throw damaged("a function has no section");
      const ElfSection& code = elf_.sections()[entry.st_shndx];
      if (!code.name.starts_with(".text")) continue;
      if (entry.st_value > code.bytes.size() || entry.st_value % word_size != 0) {
        throw damaged("a function lies outside its section");
      }
      symbol_at.emplace(Address{entry.st_shndx, entry.st_value}, index);
    }

    const ResourceReader resources(elf_, module_.architecture.number);
    for (const auto& [address, index] : symbol_at) {
      const ElfSymbol& symbol = symbols_[index];
      model::Function function;
      function.symbol = plain_symbol(symbol.name);
      function.section = elf_.sections()[address.first].name;
      function.offset = address.second;
      function.is_kernel = is_kernel(symbol.entry);
      if (const auto first = starts_.lower_bound({address.first, 0}); first != starts_.end()) {
        function.owner = first->second;
      } else {
        function.resources = resources.read(symbol, index, elf_.sections()[address.first]);
      }
      starts_.emplace(address, module_.functions.size());
      module_.functions.push_back(std::move(function));
    }
  }

  [[nodiscard]] std::uint32_t function_starting_at(const Address& address) const {
    const auto found = starts_.find(address);
    return found == starts_.end() ? none : found->second;
  }

  void decode(Starts::const_iterator start) {
    const auto [section, first] = start->first;
    const ElfSection& code = elf_.sections()[section];
    const auto next = std::next(start);
    const bool is_last = next == starts_.end() || next->first.first != section;
    const std::uint64_t end = is_last ? code.bytes.size() : next->first.second;
    const auto& relocations = relocations_[&code];
    const int architecture = module_.architecture.number;

    auto& instructions = module_.functions[start->second].instructions;
    instructions.reserve((end - first) / word_size);
    support::ByteReader reader(code.bytes.substr(first, end - first), "a function's code");
    for (std::uint64_t offset = first; offset < end; offset += word_size) {
      const auto word = reader.read<SassWord>();
      model::Instruction instruction{word.precision(architecture), word.arithmetic()};
      if (const auto distance = word.call_distance(architecture)) {
        instruction.callee = function_starting_at({section, offset + word_size + *distance});
      } else if (word.is_absolute_call() && relocations.contains(offset)) {
        const Elf64_Sym& target = relocations.at(offset).symbol->entry;
        instruction.callee = function_starting_at({target.st_shndx, target.st_value});
      }
      instructions.push_back(instruction);
    }
  }

  LineTable line_table(std::string_view name) {
    const ElfSection* section = elf_.section(name);
    return section == nullptr ? LineTable()
                              : read_line_table(section->bytes, relocations_[section]);
  }

  /// Gives each instruction's `field` the value of the last row at or before it. A row's reach ends
  /// with its function, because compiler subroutines have no rows and must not inherit one.
  void spread(const std::map<Address, std::uint32_t>& rows,
              std::uint32_t model::Instruction::*field) {
    for (const auto& [start, function] : starts_) {
      auto row = rows.lower_bound(start);
      std::uint32_t value = model::Instruction().*field;
      Address address = start;
      for (model::Instruction& instruction : module_.functions[function].instructions) {
        for (; row != rows.end() && row->first <= address; ++row) value = row->second;
        instruction.*field = value;
        address.second += word_size;
      }
    }
  }

  void add_source_lines() {
    const LineTable table = line_table(".debug_line");
    std::map<Address, std::uint32_t> site_at;
    for (const LineSequence& sequence : table.sequences) {
      std::vector<model::SiteId> sites;
      for (const LineRow& row : sequence.rows) {
        const model::SiteId caller = row.caller == none ? none : sites[row.caller];
        const bool is_known = row.file != none && row.line != 0;
        sites.push_back(is_known ? module_.sites.add(module_.sites.add_file(table.files[row.file]),
                                                     row.line, caller)
                                 : caller);
        if (sites.back() != none) site_at[{sequence.section, row.address}] = sites.back();
      }
    }
    spread(site_at, &model::Instruction::site);
  }

  void add_ptx(std::string_view given) {
    std::map<Address, std::uint32_t> line_at;
    for (const LineSequence& sequence : line_table(".nv_debug_line_sass").sequences) {
      for (const LineRow& row : sequence.rows) line_at[{sequence.section, row.address}] = row.line;
    }
    spread(line_at, &model::Instruction::ptx_line);

    if (!given.empty()) {
      add_ptx_functions(given, module_);
    } else {
      for (const std::string& text : embedded_ptx(elf_)) add_ptx_functions(text, module_);
    }
    std::map<std::string_view, std::uint32_t> by_symbol;
    for (std::uint32_t index = 0; index < module_.ptx.size(); ++index) {
      by_symbol.emplace(module_.ptx[index].symbol, index);
    }
    for (model::Function& function : module_.functions) {
      const auto found = by_symbol.find(function.symbol);
      if (found == by_symbol.end()) continue;
      function.ptx = found->second;
      if (given.empty()) copy_sites(function, module_.ptx[function.ptx]);
    }
  }

  /// The embedded PTX has lost its `.loc` lines, but its machine code still knows them.
  static void copy_sites(const model::Function& function, model::ptx::Function& ptx) {
    for (const model::Instruction& instruction : function.instructions) {
      const std::uint32_t index = ptx.instruction_at(instruction.ptx_line);
      if (index != none && ptx.instructions[index].site == none) {
        ptx.instructions[index].site = instruction.site;
      }
    }
    // What left no machine code, such as a move, belongs with what follows it.
    for (std::size_t next = ptx.instructions.size(); next-- > 1;) {
      model::SiteId& site = ptx.instructions[next - 1].site;
      if (site == none) site = ptx.instructions[next].site;
    }
  }

  ElfFile elf_;
  std::vector<ElfSymbol> symbols_;
  ElfFile::Relocations relocations_;
  Starts starts_;
  model::Module module_;
};

}  // namespace

std::vector<std::string> embedded_ptx(const ElfFile& cubin) {
  std::vector<std::string> texts;
  for (const ElfSection& section : cubin.sections()) {
    if (section.name.starts_with(".nv_debug_ptx_txt"))
      std::ranges::replace(texts.emplace_back(section.bytes), '\0', '\n');
  }
  return texts;
}

model::Module read_cubin(std::string_view bytes, std::string_view ptx) {
  return CubinReader(bytes).read(ptx);
}

}  // namespace ulpine::formats
