// lint: -I/usr/src/googletest/googletest/include -I/usr/src/googletest/googlemock/include
#include <gmock/gmock.h>

#include "ramp.h"

class MockMotor : public Motor
{
public:
    MOCK_METHOD(void, drive, (float), (override));
};

TEST(Ramp, StopsAtTheTarget)
{
    testing::NiceMock<MockMotor> motor;
    Ramp ramp(motor, 0.5F);
    EXPECT_FLOAT_EQ(ramp.towards(0.75F), 0.5F);
    EXPECT_FLOAT_EQ(ramp.towards(0.75F), 0.75F);
}

TEST(Ramp, DrivesTheMotorInSteps)
{
    MockMotor motor;
    testing::InSequence in_order;
    EXPECT_CALL(motor, drive(-0.5F));
    EXPECT_CALL(motor, drive(-1.0F));

    Ramp ramp(motor, 0.5F);
    ramp.towards(-2);
    ramp.towards(-2);
}
