--!strict
-- Keeps poses visible under Workspace.UseFixedSimulation.
--
-- In that mode Animators step after PreSimulation, between the BindToAnimation and BindToSimulation
-- callbacks, so a playing track overwrites the pose. Those callbacks may only use members with
-- Simulation Access, so the frame's work stays in PreSimulation and only Transform is written again.

local RunService = game:GetService("RunService")

local Authority = require("../Rig/Authority")
local Characters = require("../Runtime/Characters")
local HeldAnimation = require("../Rig/HeldAnimation")
local PoseWriter = require("../Rig/PoseWriter")

-- Lower priorities run first. Both callbacks are next to the Animators' step, so that the game's
-- own BindToSimulation offsets are applied on top of the pose.
local FIRST_PRIORITY, LAST_PRIORITY = -1e6, 1e6
local DETECTION_FRAME_COUNT = 30 -- more than the frames in one fixed step at 240 frames a second

local function sampleTransforms()
	for _, record in Characters.awake do
		local playing = record.Playing
		if playing then
			PoseWriter.sampleTransforms(playing.Writer)
		end
	end
end

local function reapplyPoses()
	for _, record in Characters.awake do
		local playing = record.Playing
		if playing and PoseWriter.invalidateOverwritten(playing.Writer) then
			if playing.Animation then
				HeldAnimation.writeTransforms(playing.Animation, playing.Writer)
			end
			PoseWriter.reapplyPose(playing.Writer)
		end
	end
end

-- Yields. Scripts cannot read UseFixedSimulation, but only in that mode does `time()` advance
-- between PreSimulation and PostSimulation.
local function detectFixedSimulation(): boolean
	for _ = 1, DETECTION_FRAME_COUNT do
		RunService.PreSimulation:Wait()
		local startTime = time()
		RunService.PostSimulation:Wait()
		if time() ~= startTime then
			return true
		end
	end
	return false
end

--- Binds the two callbacks if the place uses fixed simulation, as server authority always does.
local function start()
	task.spawn(function()
		if Authority.isServer() or detectFixedSimulation() then
			RunService:BindToAnimation(sampleTransforms, Enum.StepFrequency.Hz60, LAST_PRIORITY)
			RunService:BindToSimulation(reapplyPoses, Enum.StepFrequency.Hz60, FIRST_PRIORITY)
		end
	end)
end

return table.freeze({ start = start })
