#include "schema/record_queue.h"

#include <fcntl.h>

#include <latch>
#include <random>

#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

Bytes finish_part(RecordDraft& draft) {
  return draft.finish(fb::CreatePart(draft.builder(), draft.bulk_vector<std::uint8_t>()));
}

class Queue : public Scratch {
 protected:
  LaterPlacement add(Bytes bytes, Effort effort, RecordQueue::Finish finish = finish_part) {
    auto draft = queue.new_draft();
    draft->append(bytes);
    return queue.add(RecordKind::part, effort, std::move(draft), std::move(finish));
  }

  File file{at("records"), O_RDWR | O_CREAT};
  RecordQueue queue{file, 0};
};

TEST_F(Queue, WritesRecordsOfAnySizeInOrder) {
  std::mt19937 random(3);
  std::vector<std::pair<std::vector<std::uint8_t>, LaterPlacement>> parts;
  for (const std::size_t size : {4 << 20, 1, 0, 300'001, 7, 1 << 20, 2, 3, 70'000, 5}) {
    std::vector<std::uint8_t> bytes(size);
    std::ranges::generate(bytes, [&random] { return random() % 9; });
    parts.emplace_back(bytes, add(std::as_bytes(std::span(bytes)), size % 2 == 0 ? Effort::hurried : Effort::usual));
  }
  queue.drain();
  RecordReader reader(file);
  std::uint64_t end = 0;
  for (const auto& [bytes, placement] : parts) {
    EXPECT_EQ(std::exchange(end, placement.get().end), placement.get().offset);
    EXPECT_TRUE(
        std::ranges::equal(*reader.read<fb::Part>(placement.get().offset, RecordKind::part).table->bytes(), bytes));
  }
  EXPECT_EQ(end, file.status().st_size);
}

TEST_F(Queue, WorksOnTwoRecordsAtOnce) {
  std::latch both(2);
  const auto meet = [&both](RecordDraft& draft) {
    both.arrive_and_wait();
    return finish_part(draft);
  };
  const LaterPlacement first = add(bytes_of(1), Effort::usual, meet);
  const LaterPlacement second = add(bytes_of(2), Effort::usual, meet);
  EXPECT_EQ(second.get().offset, first.get().end);
}

TEST_F(Queue, WritesNothingAfterAFailure) {
  const std::uint64_t end = add(bytes_of(1), Effort::usual).get().end;
  std::latch is_followed(1);
  add(bytes_of(2), Effort::usual, [&is_followed](RecordDraft& /*draft*/) -> Bytes {
    is_followed.wait();
    throw Error("full");
  });
  const LaterPlacement next = add(bytes_of(3), Effort::usual);
  is_followed.count_down();
  EXPECT_THROW(next.get(), Error);
  EXPECT_THROW(queue.drain(), Error);
  EXPECT_EQ(file.status().st_size, end);
}

}  // namespace
}  // namespace glreel::test
