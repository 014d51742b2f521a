// A trace holds nothing of the program but what it gave to GL. tests/scenes/secrets.cpp plants the secrets.
#include "schema/records.h"
#include "tests/support/recording.h"

namespace glreel::test {
namespace {

constexpr std::string_view secret = "\xC7\xC7\xC7";

class Secrets : public Recording {
 protected:
  struct Unpacked {
    RecordKind kind;
    std::string bytes;
  };

  /// Puts the secret into the environment, and into all memory that malloc hands out.
  static std::string planted() { return R"(MALLOC_PERTURB_=56 TOKEN=$'\xC7\xC7\xC7' )"; }

  /// Without the reader, which shows only what it understands.
  [[nodiscard]] std::vector<Unpacked> records(const std::string& file) const {
    const std::string stored = read_file(at(file));
    std::vector<Unpacked> all;
    RecordHeader header{};
    for (std::size_t offset = sizeof(Preamble); offset + sizeof(Trailer) < stored.size();
         offset = end_of(offset, header)) {
      std::memcpy(&header, &stored[offset], sizeof header);
      EXPECT_NE(header.kind, RecordKind::chunk_in_columns) << "which would hide the secret from this test";
      std::string& bytes = all.emplace_back(header.kind, std::string(header.size, 0)).bytes;
      EXPECT_EQ(ZSTD_decompress(bytes.data(), bytes.size(), &stored[offset + sizeof header], header.stored_size),
                bytes.size());
    }
    return all;
  }

  [[nodiscard]] bool has_secret(const std::string& file = "a.reel") const {
    return std::ranges::any_of(records(file),
                               [](const Unpacked& record) { return record.bytes.find(secret) != std::string::npos; });
  }
};

TEST_F(Secrets, AreFoundIfGLWasGivenThem) {
  record(scene("secret_given"));
  EXPECT_TRUE(has_secret());
}

class Secret : public Secrets, public testing::WithParamInterface<std::string> {};

TEST_P(Secret, StaysOutAndThePictureStaysTheSame) {
  must_run(planted() + "glreel record --checksums -o a.reel -- " + scene("secret_" + GetParam()) +
           R"( 3 0 $'\xC7\xC7\xC7')");
  EXPECT_FALSE(has_secret());
  EXPECT_EQ(ask("replay a.reel --verify")["verified"]["frames"], 4);
  must_run(planted() + "glreel trim a.reel --frames 2 -o b.reel");
  EXPECT_FALSE(has_secret("b.reel"));
}

INSTANTIATE_TEST_SUITE_P(, Secret,
                         testing::Values("between_elements", "between_control_points", "between_commands",
                                         "around_pixels", "beside_answer", "in_failed_answer", "in_mapping", "in_name"),
                         [](const auto& info) { return info.param; });

TEST_F(Secrets, DoNotCostTheAnswersThatGLGave) {
  record(scene("secret_in_failed_answer") + " 1");
  EXPECT_THAT(must_run("glreel dump a.reel"),
              testing::AllOf(testing::HasSubstr("glGetIntegerv(GL_VIEWPORT, {0, 0, 128, 128})"),
                             testing::HasSubstr("glGetIntegerv(GL_SCISSOR_BOX, {0, 0, 128, 128})")));
}

TEST_F(Secrets, StayOutOfTheMappingsOfADriverThatDoesNotClearThem) {
  must_run(planted() + "GALLIUM_DRIVER=softpipe " + launched() + scene("secret_in_mapping"));
  EXPECT_EQ(ask("info a.reel")["renderer"], "softpipe");
  EXPECT_FALSE(has_secret());
}

TEST_F(Secrets, StayOutOfAnImport) {
  must_run(under_apitrace(scene("secret_between_elements")) + " && " + planted() + "glreel import a.trace -o a.reel");
  EXPECT_EQ(ask("info a.reel")["calls_by_name"]["glDrawElements"], 3);
  EXPECT_FALSE(has_secret());
}

TEST_F(Secrets, OfEarlierCallsAreNotRepeatedAsPadding) {
  record(scene("secret_left_behind"));
  int uploads = 0;
  for (const auto& [kind, bytes] : records("a.reel")) {
    const bool is_upload = kind == RecordKind::part && bytes.size() > 3 << 20;
    uploads += is_upload ? 1 : 0;
    EXPECT_EQ(bytes.find(secret) != std::string::npos, is_upload);
  }
  EXPECT_EQ(uploads, 4);
}

}  // namespace
}  // namespace glreel::test
