--!strict
-- The law by which a loose AnimationConstraint pulls its limb toward Transform.

local Measure = require("../Measure")
local Props = require("../Props")
local Trial = require("../Trial")

type Trial = Trial.Trial

local STEP = 0.5 -- rad
local HALF_WAY = 1.678 -- rad of its own frequency, in which a critically damped spring gets there

-- Turns a hand about the vertical, where gravity has no say and no limb hangs below.
-- Returns the seconds that it took to get half way, and the furthest share of the step reached.
local function stepResponse(trial: Trial, strength: number): (number, number)
	local limb = Props.freeLocally(Props.hanging(trial), "LeftWrist", strength)
	local halfTime, peak, lastTime, lastShare = math.huge, 0, 0, 0
	Props.simulate(1.2, function(elapsed)
		local _, yaw = Measure.bend(limb):ToEulerAnglesYXZ()
		local share = yaw / STEP
		if share >= 0.5 and peak < 0.5 then
			halfTime = lastTime + (elapsed - lastTime) * (0.5 - lastShare) / (share - lastShare)
		end
		peak, lastTime, lastShare = math.max(peak, share), elapsed, share
		Props.pose(limb, CFrame.Angles(0, STEP, 0))
	end)
	return halfTime, peak
end

-- The share of a spin that a hand has left after a moment.
local function spinKept(limb: Props.Limb): number
	task.wait(0.1)
	limb.Part.AssemblyAngularVelocity = Vector3.yAxis * 5
	task.wait(0.25)
	return limb.Part.AssemblyAngularVelocity.Y / 5
end

local checks: { Trial.Check } = {
	{
		Name = "MaxTorque caps a drive",
		Server = function(trial)
			local limb = Props.freeLocally(Props.hanging(trial), "LeftElbow", 0.2)
			Props.flex(limb)
			trial.within("elbow uncapped, deg", Measure.flexion(limb), 75, 100)
			Props.drive(limb).MaxTorque = 5
			local least = math.huge -- with no friction, the forearm swings on
			Props.flex(limb, function()
				least = math.min(least, Measure.flexion(limb))
			end)
			trial.within("least when capped at 5", least, 0, 45)
		end,
	},
	{
		Name = "strength 0 is as limp as a disabled joint",
		Server = function(trial)
			local rig = Props.hanging(trial)
			local slack, disabled =
				Props.freeLocally(rig, "LeftWrist", 0), Props.freeLocally(rig, "RightWrist", 1)
			Props.drive(disabled).Enabled = false
			trial.within("spin kept at strength 0", spinKept(slack), 0.5, 1.1)
			trial.within("disabled", spinKept(disabled), 0.5, 1.1)
			trial.within("widest gap, studs", Measure.gap(rig), 0, 0.1)
		end,
	},
	{
		Name = "neighbouring limbs do not collide",
		Server = function(trial)
			local rig = Props.hanging(trial)
			local upper, lower =
				Props.limb(rig, "LeftShoulder"), Props.freeLocally(rig, "LeftElbow", 0.2)
			Props.drive(lower).MaxTorque = 1000
			Props.flex(lower, function()
				upper.Part.CanCollide, lower.Part.CanCollide = true, true
			end)
			trial.within("elbow, deg", Measure.flexion(lower), 75, 100)
			trial.within("widest gap, studs", Measure.gap(rig), 0, 0.1)
		end,
	},
}

for _, strength in { 0.02, 0.05, 0.2, 1 } do
	table.insert(checks, {
		Name = `a step at strength {strength}`,
		Server = function(trial: Trial)
			local halfTime, peak = stepResponse(trial, strength)
			local hertz = strength * 60
			if hertz < 6 then
				local measured = HALF_WAY / (2 * math.pi * halfTime)
				trial.within("frequency, Hz", measured, hertz * 0.6, hertz * 1.5)
			else -- too quick to time by the frame
				trial.within("seconds to half way", halfTime, 0, 0.07)
			end
			trial.within("peak, as a share of the step", peak, 0.9, 1.15)
		end,
	})
end

return checks
