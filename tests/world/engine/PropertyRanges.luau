-- The ranges to which Studio clamps a script's writes, for the properties that are modelled.

local Classes = require("./Classes")

local NON_NEGATIVE, RESPONSIVENESS, TWIST_ANGLE = { 0, math.huge }, { 5, 200 }, { -180, 180 }

for className, ranges in
	{
		AlignOrientation = { MaxAngularVelocity = NON_NEGATIVE, MaxTorque = NON_NEGATIVE },
		AlignPosition = {
			MaxForce = NON_NEGATIVE,
			MaxVelocity = NON_NEGATIVE,
			Responsiveness = RESPONSIVENESS,
		},
		AngularVelocity = { MaxTorque = NON_NEGATIVE },
		AnimationConstraint = {
			AngularDamping = NON_NEGATIVE,
			AngularStrength = NON_NEGATIVE,
			LinearDamping = NON_NEGATIVE,
			LinearStrength = NON_NEGATIVE,
			MaxForce = NON_NEGATIVE,
			MaxTorque = NON_NEGATIVE,
		},
		BallSocketConstraint = {
			MaxFrictionTorque = NON_NEGATIVE,
			TwistLowerAngle = TWIST_ANGLE,
			TwistUpperAngle = TWIST_ANGLE,
			UpperAngle = { 0, 180 },
		},
		Humanoid = { JumpPower = { 0, 1000 }, WalkSpeed = NON_NEGATIVE },
		TorsionSpringConstraint = {
			Damping = NON_NEGATIVE,
			MaxTorque = NON_NEGATIVE,
			Stiffness = NON_NEGATIVE,
		},
	}
do
	Classes.define(className, { ranges = ranges })
end

return nil
