// Compresses records on the spare cores, and writes them in the order in which they were handed in.
#pragma once

#include <deque>
#include <functional>
#include <future>

#include "schema/record_writer.h"

namespace glreel {

struct Placement {
  std::uint64_t offset = 0;
  std::uint64_t end = 0;
};

/// Known once the record is written. It throws Error if that record or an earlier one could not be.
using LaterPlacement = std::shared_future<Placement>;

class RecordQueue {
 public:
  /// Makes the record's tables, on another thread. It may wait for the placement of earlier records.
  using Finish = std::function<Bytes(RecordDraft&)>;

  RecordQueue(const File& file, std::uint64_t offset);

  /// An empty one. Its memory is that of a record that has been written, if there is one.
  std::unique_ptr<RecordDraft> new_draft();
  void discard(std::unique_ptr<RecordDraft> draft) { spare_drafts_.push_back(std::move(draft)); }
  /// Waits while all compressors are busy, which bounds the memory.
  LaterPlacement add(RecordKind kind, Effort effort, std::unique_ptr<RecordDraft> draft, Finish finish);
  /// Waits until all records are written.
  void drain();
  /// Drains the queue. The next record goes to that offset.
  void go_to(std::uint64_t offset);

 private:
  struct Job {
    std::unique_ptr<RecordDraft> draft;
    std::unique_ptr<RecordWriter> writer;
    Finish finish;
    LaterPlacement previous;
    std::promise<Placement> placement;
    std::future<void> done;  // last, so that its thread ends before the rest goes
  };

  void run(Job& job, RecordKind kind, Effort effort) const;
  void retire_oldest();

  const File& file_;
  LaterPlacement last_;
  std::vector<std::unique_ptr<RecordDraft>> spare_drafts_;
  std::vector<std::unique_ptr<RecordWriter>> spare_writers_;
  std::deque<Job> jobs_;
};

}  // namespace glreel
