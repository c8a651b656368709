-- Repeated presses of a ragdoll key do not lift or propel the character.

local Sight = require("../Sight")
local Subject = require("../Subject")
local World = require("../engine/World")
local expect = require("../expect")

local Vector3 = World.Vector3

local HALF_PERIOD = 6 -- frames, for 5 Hz

local cases = {}

local function createPlayerSubject(trialIndex, position)
	local subject = Subject.new(2 * trialIndex)
	subject:spawn(position)
	return subject
end

local function toggleRagdoll(subject, exitMethod, duration, onFrame)
	for frame = 0, duration * 60 - 1 do
		if frame % (2 * HALF_PERIOD) == 0 then
			subject.Teeter.Ragdoll(subject.character, { Duration = 0 })
		elseif frame % HALF_PERIOD == 0 then
			subject.Teeter[exitMethod](subject.character)
		end
		subject.world:step()
		if onFrame then
			onFrame()
		end
	end
end

local function checkTogglingOnFloor(exitMethod)
	Sight.trials(6, { 1, 2, 3 }, function(trialIndex)
		local subject = createPlayerSubject(trialIndex, Vector3.zero)
		local height, distance = Sight.worst(), Sight.worst()
		toggleRagdoll(subject, exitMethod, 4, function()
			local position = subject:root().Position
			height.note(position.Y, subject.world.now)
			distance.note((position * Vector3.new(1, 0, 1)).Magnitude, subject.world.now)
		end)
		height.atMost(4.5, "root height in studs")
		distance.atMost(32, "horizontal displacement in studs") -- half of WalkSpeed for 4 s
		subject.Teeter.Recover(subject.character)
		subject:expectBackOnItsFeet()
	end)
end

cases["toggling Ragdoll and Stop at 5 Hz does not lift or propel a player"] = function()
	checkTogglingOnFloor("Stop")
end

cases["toggling Ragdoll and Recover at 5 Hz does not lift or propel a player"] = function()
	checkTogglingOnFloor("Recover")
end

cases["toggling Ragdoll and Recover in the air does not change the fall rate"] = function()
	Sight.trials(6, { 1, 2, 3 }, function(trialIndex)
		local subject = createPlayerSubject(trialIndex, Vector3.yAxis * 2000)
		local startHeight = subject:root().Position.Y
		local startSpeed = -subject:root().AssemblyLinearVelocity.Y
		toggleRagdoll(subject, "Recover", 2)
		local expectedDrop = startSpeed * 2 + 196.2 * 2
		local drop = startHeight - subject:root().Position.Y
		expect.near(drop, expectedDrop, 0.05 * expectedDrop, "the drop in studs")
	end)
end

return cases
