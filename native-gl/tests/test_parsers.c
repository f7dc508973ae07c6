/* Seeded damage to a good input of each parser. Given a folder, it writes the good inputs there for a fuzzer instead.
 */
#include "check.h"
#include "fuzz/parsers.h"

static void should_keep_its_contract_on_damaged_input(struct sample sample, unsigned seed) {
    for (int trial = 0; trial < 2000; trial++) {
        uint8_t bytes[512];
        size_t size = trial % 4 ? sample.size : 1 + (size_t)rand_r(&seed) % sample.size;
        memcpy(bytes, sample.bytes, size);
        for (int damage = trial % 5; damage > 0 && size > 1; damage--) {
            bytes[1 + (size_t)rand_r(&seed) % (size - 1)] =
                (uint8_t)(damage % 2 ? sample.bytes[(size_t)rand_r(&seed) % sample.size] : rand_r(&seed));
        }
        LLVMFuzzerTestOneInput(bytes, size);
    }
}

static void write_sample(const char *folder, unsigned index) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%u", folder, index);
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(samples[index].bytes, samples[index].size, 1, file) == 1 && fclose(file) == 0);
}

int main(int argc, char **argv) {
    for (unsigned i = 0; i < PARSERS; i++) {
        if (argc > 1) {
            write_sample(argv[1], i);
        } else {
            should_keep_its_contract_on_damaged_input(samples[i], i + 1);
        }
    }
    return 0;
}
