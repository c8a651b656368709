-- options: {"properties": {"Workspace": {"UseFixedSimulation": "Enabled"}}}
-- Poses over a playing track, in a place that uses fixed simulation.

local Runner = require(game.ReplicatedStorage.TestLib.Runner)

local NOD = CFrame.Angles(0.4, 0, 0)

-- Plays a looping track that holds the neck at NOD.
local function playNod(character)
	local sequence = Instance.new("KeyframeSequence")
	local path = if character:FindFirstChild("Torso")
		then { "HumanoidRootPart", "Torso", "Head" }
		else { "HumanoidRootPart", "LowerTorso", "UpperTorso", "Head" }
	for _, seconds in { 0, 1 } do
		local parent = Instance.new("Keyframe")
		parent.Time, parent.Parent = seconds, sequence
		for _, name in path do
			local pose = Instance.new("Pose")
			pose.Name, pose.Parent = name, parent
			parent = pose
		end
		parent.CFrame = NOD
	end
	local animation = Instance.new("Animation")
	animation.AnimationId = game:GetService("AnimationClipProvider"):RegisterAnimationClip(sequence)
	local track = character.Humanoid.Animator:LoadAnimation(animation)
	track.Looped = true
	track:Play(0)
end

local function computeAngle(first, second)
	local _, angle = first:ToObjectSpace(second):ToAxisAngle()
	return math.abs(angle)
end

local cases = {}

for _, rig in Runner.RIGS do
	cases[`a flinch of an animated {rig} shows, and leaves the animation`] = function(Teeter)
		local character = Runner.spawnRig(rig)
		local neck, maxAngle = character:FindFirstChild("Neck", true), 0
		playNod(character)
		task.wait(1.5)
		Runner.assertNear(computeAngle(neck.Transform, NOD), 0, 0.01, "neck before the hit")
		Teeter.Hit(character, {
			Impact = "Melee",
			Direction = Vector3.zAxis,
			Part = character.Head,
			PoiseDamage = 0,
		})
		Runner.sampleFrames(5, function()
			maxAngle = math.max(maxAngle, computeAngle(neck.Transform, NOD))
		end)
		assert(maxAngle > 0.1 and maxAngle < 1, `the neck turned by {maxAngle} rad`)
		Runner.assertNear(computeAngle(neck.Transform, NOD), 0, 0.01, "neck after the flinch")
	end
end

return Runner.createHarness(cases)
