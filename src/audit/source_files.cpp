#include "audit/source_files.hpp"

#include "support/error.hpp"
#include "support/files.hpp"

namespace ulpine::audit {
namespace {

// A binary can name any file as its source.
constexpr std::size_t largest_source = 16 << 20;

std::unique_ptr<source::File> read_source(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return nullptr;
  try {
    const support::MappedFile file(path);
    if (file.bytes().size() > largest_source) return nullptr;
    return std::make_unique<source::File>(path, std::string(file.bytes()));
  } catch (const support::Error&) {
    return nullptr;
  }
}

}  // namespace

SourceFiles::SourceFiles(SourceFiles& originals, const EditedTexts& edited)
    : originals_(&originals) {
  for (const auto& [path, text] : edited) files_[path] = std::make_unique<source::File>(path, text);
}

const source::File* SourceFiles::get(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = files_.find(path); found != files_.end()) return found->second.get();
  if (originals_ != nullptr) return originals_->get(path);
  return (files_[path] = read_source(path)).get();
}

}  // namespace ulpine::audit
