#include "base/pool.h"
#include "support/check.h"

TEST(a_block_is_used_again) {
    rp_pool pool = {0};
    void *first = rp_pool_take(&pool, 100);
    void *second = rp_pool_take(&pool, 100);
    assert_ptr_not_equal(first, second);
    rp_pool_give_back(&pool, first);
    rp_pool_give_back(&pool, NULL);
    assert_ptr_equal(rp_pool_take(&pool, 100), first);
    assert_ptr_not_equal(rp_pool_take(&pool, 100), first);
    rp_pool_release(&pool);
}

TEST(a_block_has_the_room_that_was_asked_for) {
    rp_pool pool = {0};
    for (size_t size = 0; size < 200000; size += 1 + size / 8) {
        void *block = rp_pool_take(&pool, size);
        assert_in_range(rp_pool_block_size(block), size, size * 3 / 2 + 32);
        memset(block, 0xff, rp_pool_block_size(block));
        rp_pool_give_back(&pool, block);
    }
    rp_pool_release(&pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_is_used_again),
        cmocka_unit_test(a_block_has_the_room_that_was_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
