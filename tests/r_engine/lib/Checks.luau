-- Measures characters through their instances, and asserts what must hold after a reaction.

local Players = game:GetService("Players")
local RunService = game:GetService("RunService")

local Runner = require(script.Parent.Runner)

local STATE_NAMES = { "Idle", "Staggering", "Ragdoll", "Recovering" }
local WALK_DURATION = 0.6 -- seconds

local Checks = {
	-- Heights of the head's centre above the floor, in studs. It stands at 4.5 on the block rigs.
	LYING_HEAD_HEIGHT = 1.5,
	STANDING_HEAD_HEIGHT = 4,
}

-- Returns the name of the state in the replicated attribute, which needs no `require`.
function Checks.getStateName(character)
	return STATE_NAMES[(character:GetAttribute("StaggerState") or 0) + 1]
end

-- Returns the largest rotation in any joint's Transform, in degrees.
function Checks.getMaxJointAngle(character)
	local maxAngle = 0
	for _, joint in character:GetDescendants() do
		if joint:IsA("Motor6D") or joint:IsA("AnimationConstraint") then
			local _, angle = joint.Transform:ToAxisAngle()
			maxAngle = math.max(maxAngle, math.deg(math.abs(angle)))
		end
	end
	return maxAngle
end

-- Returns a table that is updated after each frame on this peer.
function Checks.startRecording(character)
	local recording = {
		States = { Checks.getStateName(character) },
		MinHeadHeight = math.huge,
		MaxHeadHeight = -math.huge,
		MaxJointAngle = 0,
	}
	RunService.Heartbeat:Connect(function()
		local head, state = character:FindFirstChild("Head"), Checks.getStateName(character)
		if state ~= recording.States[#recording.States] then
			table.insert(recording.States, state)
		end
		if head then
			recording.MinHeadHeight = math.min(recording.MinHeadHeight, head.Position.Y)
			recording.MaxHeadHeight = math.max(recording.MaxHeadHeight, head.Position.Y)
		end
		recording.MaxJointAngle =
			math.max(recording.MaxJointAngle, Checks.getMaxJointAngle(character))
	end)
	return recording
end

local clientRecordings = {}
local getClientRecording = Runner.defineClientFunction(function(character)
	clientRecordings[character] = clientRecordings[character] or Checks.startRecording(character)
	return clientRecordings[character]
end)

-- Server: starts a recording on the player's client, and returns a function that fetches it.
function Checks.startClientRecording(player, character)
	getClientRecording(player, character)
	return function()
		return getClientRecording(player, character)
	end
end

function Checks.waitForState(character, stateName, timeout)
	return Runner.waitUntil(timeout, `{character} enters {stateName}`, function()
		return Checks.getStateName(character) == stateName
	end)
end

-- Whether the character is idle and upright, on a floor at height 0.
function Checks.isStanding(character)
	return Checks.getStateName(character) == "Idle"
		and character.Head.Position.Y > Checks.STANDING_HEAD_HEIGHT
		and character.HumanoidRootPart.CFrame.UpVector.Y > 0.95
		and character.Humanoid:GetState() == Enum.HumanoidStateType.Running
end

-- Waits until the character lies on a floor at height 0, and then until it stands.
function Checks.waitForFallAndGetUp(character, fallTimeout)
	Runner.waitUntil(fallTimeout, `{character} lies on the floor`, function()
		return Checks.getStateName(character) == "Ragdoll"
			and character.Head.Position.Y < Checks.LYING_HEAD_HEIGHT
	end)
	Runner.waitUntil(12, `{character} stands again`, function()
		return Checks.isStanding(character)
	end)
end

local moveOnClient = Runner.defineClientFunction(function(character, direction)
	character.Humanoid:Move(direction)
end)

-- Server: sets the walking direction on every peer that may be the network owner.
function Checks.setMoveDirection(character, direction)
	local player = Players:GetPlayerFromCharacter(character)
	character.Humanoid:Move(direction)
	for _, owner in if player then { player } else Players:GetPlayers() do
		moveOnClient(owner, character, direction)
	end
end

-- Returns a horizontal unit vector along which the character can walk for 12 studs.
function Checks.findClearDirection(character)
	local filter, position = OverlapParams.new(), character:GetPivot().Position
	filter.FilterDescendantsInstances = { character }
	for index = 1, 8 do
		local heading = CFrame.Angles(0, index * math.pi / 4, 0) + position
		local box = heading * CFrame.new(0, 0, -7)
		if #workspace:GetPartBoundsInBox(box, Vector3.new(4, 3, 11), filter) == 0 then
			return heading.LookVector
		end
	end
	error(`{character} is surrounded`, 2)
end

-- Server: the character covers over half of WalkSpeed along the unit vector `direction`.
function Checks.assertWalks(character, direction)
	Checks.setMoveDirection(character, direction)
	local start = character:GetPivot().Position
	local elapsed = task.wait(WALK_DURATION)
	local speed = (character:GetPivot().Position - start):Dot(direction) / elapsed
	Checks.setMoveDirection(character, Vector3.zero)
	assert(speed > character.Humanoid.WalkSpeed / 2, `{character} walks at {speed} studs/s`)
end

return Checks
