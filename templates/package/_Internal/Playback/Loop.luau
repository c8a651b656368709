--!strict
-- The one loop that serves every character on this peer.

local RunService = game:GetService("RunService")

local Characters = require("../Runtime/Characters")
local FixedSimulation = require("./FixedSimulation")
local Grip = require("../Rig/Grip")
local Impacts = require("./Impacts")
local LatePhysics = require("../Rig/LatePhysics")
local Lifecycle = require("./Lifecycle")
local Messages = require("../Model/Character/Messages")
local Moves = require("./Moves")
local PoseWriter = require("../Rig/PoseWriter")
local Reentrancy = require("../Runtime/Reentrancy")
local Time = require("../Runtime/Time")
local UndoLog = require("../Rig/UndoLog")
local Update = require("./Update")

type Record = Characters.Record

--- What the server, or a client, does in the loop.
export type Side = {
	step: (record: Record, now: number) -> (), -- before the body is posed
	abandon: (record: Record) -> (), -- ends a reaction whose step threw
	sendImpact: (record: Record, impact: Messages.Impacted, other: BasePart?) -> (),
	send: () -> (), -- once a frame
}

local awake = Characters.awake

local function afterPhysics(seconds: number)
	for _, record in awake do
		local playing = record.Playing
		if playing and playing.Gripped then -- before the network send, so that it does not replicate
			UndoLog.undo(playing.Gripped.Ghost)
		end
		if playing and playing.Shown.Course then
			Moves.placeRoot(playing)
		end
		if playing and playing.Fall and not record.RigChanged then -- or a joint may lack an end
			LatePhysics.placeLimbs(playing.Fall, playing.Rig, seconds)
			if playing.Gripped and not Lifecycle.isDriving(record) then
				Grip.draw(playing.Gripped, playing.Rig, seconds)
			end
		end
	end
end

local function start(side: Side)
	local stepped = false
	local whileAwake = UndoLog.new()
	Impacts.send = side.sendImpact
	FixedSimulation.start()

	local function visit(record: Record, now: number, seconds: number)
		side.step(record, now)
		Update.play(record, now, seconds)
	end

	local function step(seconds: number)
		if stepped or not awake[1] then
			return
		end
		stepped = true
		local now = Time.advance(seconds)
		for place = 1, #awake do -- any that a listener rouses waits for the next frame
			local ok, problem = pcall(Reentrancy.turn, awake[place], visit, now, seconds)
			if not ok then
				task.spawn(error, problem, 0)
				task.spawn(Reentrancy.turn, awake[place], side.abandon)
			end
		end
		local kept = 0
		for place, record in awake do
			awake[place], record.Awake = nil, Update.hasWork(record)
			if record.Awake then
				kept += 1
				awake[kept] = record
			end
		end
	end

	RunService.PreAnimation:Connect(function()
		stepped = false
		for _, record in awake do
			local playing = record.Playing
			if playing then
				PoseWriter.liftBlended(playing.Writer)
			end
			if playing and playing.Gripped then
				Grip.undraw(playing.Gripped)
			end
			if playing and playing.Placed then
				Moves.liftRoot(playing)
			end
		end
		-- A stumble replaces what it finds in Transform, so it must run before a game's own edits.
		-- Roblox does not say in which order handlers run. We hold both the oldest connection and
		-- the newest, and whichever comes first does the work.
		UndoLog.undo(whileAwake)
		if awake[1] then
			UndoLog.listen(whileAwake, RunService.PreSimulation:Connect(step))
			UndoLog.listen(whileAwake, RunService.PostSimulation:Connect(afterPhysics))
		end
	end)
	RunService.PreSimulation:Connect(step)
	RunService.Heartbeat:Connect(function()
		side.send()
		Time.endFrame()
	end)
end

return table.freeze({ start = start })
