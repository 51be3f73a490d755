#include "base/scalar.h"
#include "support/check.h"

TEST(sine_and_cosine_agree_with_libm) {
    for (int step = -20000; step <= 20000; step++) {
        float angle = (float)step * 0.013F;
        assert_near(rp_sin(angle), sin((double)angle), 1e-7);
        assert_near(rp_cos(angle), cos((double)angle), 1e-7);
    }
    assert_near(rp_sin(0), 0, 0);
    assert_near(rp_cos(0), 1, 0);
}

TEST(powers_agree_with_libm) {
    for (int base_step = 1; base_step < 300; base_step++) {
        for (int exponent_step = -40; exponent_step <= 40; exponent_step++) {
            float base = (float)base_step * 0.07F;
            float exponent = (float)exponent_step * 0.3F;
            double expected = pow((double)base, (double)exponent);
            assert_near(rp_pow(base, exponent), expected, expected * 1e-7);
        }
    }
}

TEST(simple_powers_are_exact) {
    assert_near(rp_pow(2, 10), 1024, 0);
    assert_near(rp_pow(1.5F, 2), 2.25, 0);
    assert_near(rp_pow(9, 0.5F), 3, 0);
    assert_near(rp_pow(-2, 3), -8, 0);
    assert_near(rp_pow(4, -1), 0.25, 0);
}

TEST(every_power_is_finite) {
    assert_near(rp_pow(0, -1), 0, 0);
    assert_near(rp_pow(-2, 0.5F), 0, 0);
    assert_near(rp_pow(10, 100), FLT_MAX, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_agree_with_libm),
        cmocka_unit_test(powers_agree_with_libm),
        cmocka_unit_test(simple_powers_are_exact),
        cmocka_unit_test(every_power_is_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
